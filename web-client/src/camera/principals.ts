// Who is in the running steps of a story, and how much each deserves the camera.
import { type ArcRun, isLive, namesIn, type StepRun } from "walkon-client";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";

export interface Principal {
  actor: number;
  /** The other actors whom the step controls. */
  partners: readonly number[];
  /** Whom or what the step only looks at or uses. */
  attendsTo: readonly number[];
  /** Whether a crowd is cast in a step about them. */
  hasAudience: boolean;
  /** The interest that the step itself lends, whatever the actor is doing just now. */
  billing: number;
}

const BILLING = {
  /** An authored step outside every beat only gets somebody into place. */
  inBeat: 3,
  titled: 2,
  perPartner: 1.5,
  /** It is on the way to something else in this beat. */
  leadsOn: 0.8,
  watching: -1.5,
  /** Newer stories come first. */
  perArc: 2,
};

const INTEREST = { speech: 3, gesture: 1.5, prop: 0.5, perMetrePerSecond: 0.4 };
const IDLE_CLIPS = new Set(["idle", "walk", "run", "listen", "look_around", "sit"]);

export function principalsOf(world: World, arcs: readonly ArcRun[]): Principal[] {
  const all = arcs
    .filter(isLive)
    .flatMap((arc, order) =>
      arc.steps
        .filter((step) => step.status === "running")
        .flatMap((step) => principalsOfStep(world, arc, step, order * BILLING.perArc)),
    );
  return [...new Map(all.map((principal) => [principal.actor, principal])).values()];
}

function principalsOfStep(world: World, arc: ArcRun, step: StepRun, base: number): Principal[] {
  const roles = world.scene.events[step.event]?.roles ?? {};
  const parts = Object.entries(step.cast).flatMap(([role, part]) =>
    namesIn(part).flatMap((name) => {
      const id = world.idOf(name);
      const isActor = world.actorNamed(name) !== undefined;
      return id === undefined
        ? []
        : [{ id, name, isActor, acts: isActor && !roles[role]?.passive }];
    }),
  );
  const acting = parts.filter((part) => part.acts);
  const others = parts.filter((part) => !part.acts);
  const stepBilling =
    base +
    (step.planned || hasBeat(step) ? BILLING.inBeat : 0) +
    (step.title ? BILLING.titled : 0) +
    Math.min(acting.length - 1, 2) * BILLING.perPartner +
    (others.some((part) => part.isActor) ? BILLING.watching : 0);
  return acting.map(({ id, name }) => ({
    actor: id,
    partners: acting.map((part) => part.id).filter((other) => other !== id),
    attendsTo: others.map((part) => part.id),
    hasAudience: hasAudience(world, arc, name),
    billing: stepBilling + (leadsOn(arc, step, name) ? BILLING.leadsOn : 0),
  }));
}

function hasBeat(step: StepRun): boolean {
  return typeof step.beat === "number";
}

function castOf(step: StepRun): string[] {
  return Object.values(step.cast).flatMap(namesIn);
}

function hasAudience(world: World, arc: ArcRun, name: string): boolean {
  const isCrowd = (part: string): boolean => world.objectNamed(part)?.kind === "crowd";
  const casts = arc.steps.filter((step) => step.status === "running").map(castOf);
  return casts.some((cast) => cast.includes(name) && cast.some(isCrowd));
}

function leadsOn(arc: ArcRun, step: StepRun, name: string): boolean {
  return arc.steps.some(
    (next) => next.status === "pending" && next.beat === step.beat && castOf(next).includes(name),
  );
}

export function isGesturing(actor: number, poses: Poses): boolean {
  return !IDLE_CLIPS.has(poses.symbols[poses.clip[actor]] ?? "idle");
}

export function interestOf({ actor, billing }: Principal, poses: Poses): number {
  return (
    billing +
    (poses.speech[actor] >= 0 ? INTEREST.speech : 0) +
    (isGesturing(actor, poses) ? INTEREST.gesture : 0) +
    (poses.prop[actor] >= 0 ? INTEREST.prop : 0) +
    poses.speedOf(actor) * INTEREST.perMetrePerSecond
  );
}
