// Watches a recorded arc once through, and notes who deserves the camera from moment to moment.
import type { Mark } from "walkon-client";
import { interestOf, isGesturing, type Principal, principalsOf } from "../camera/principals";
import { subjectAround } from "../camera/subject";
import { distance, type Point } from "../common/geometry";
import type { Poses } from "../motion/poses";
import type { Range } from "../reel/range";
import type { Rushes } from "./rushes";

/** Often enough that nobody can walk through a line of sight unseen. */
const GLIMPSE_TICKS = 5;
/** In metres a second. */
export const WALKING_SPEED = 0.5;
/** A shorter beat shares its neighbour's shot, which would else be a flash. */
const SHORTEST_BEAT_SECONDS = 1.5;

/** From further apart, two shots tell more than one. A chase is the exception. */
const COMPANY_METRES = { partner: 6, perMetrePerSecond: 1.2, other: 3.5 };

/** A principal at one moment. */
export interface Showing {
  at: Point;
  interest: number;
  /** The others who belong in a picture of them. */
  company: readonly number[];
  /** The others in their step, however far off. */
  partners: readonly number[];
  speaks: boolean;
  gestures: boolean;
  speed: number;
  hasAudience: boolean;
  /** Whether their step is of this beat, and not one that only gets them into place. */
  isInBeat: boolean;
}

export interface Glimpse {
  tick: number;
  /** Until the next. */
  seconds: number;
  startsStep: boolean;
  /** By actor. */
  principals: ReadonlyMap<number, Showing>;
}

/** The beats of the arc that was recorded. One that has none is a single span. */
export function beatSpans({ take, world }: Rushes): Range[] {
  const arc = take.marks.find(({ kind }) => kind === "arc");
  const [from, to] = [arc?.from ?? take.first, arc?.to ?? take.last];
  const shortest = SHORTEST_BEAT_SECONDS / world.tickSeconds;
  const starts = [from];
  for (const beat of take.marks.filter(({ kind }) => kind === "beat")) {
    if (beat.from - starts[starts.length - 1] >= shortest && to - beat.from >= shortest) {
      starts.push(beat.from);
    }
  }
  return starts.map((start, index) => ({ from: start, to: starts[index + 1] ?? to }));
}

export function glimpsesOf(rushes: Rushes, span: Range): Glimpse[] {
  const { take, world, poses } = rushes;
  const starts = stepStarts(take.marks, span);
  const ticks = starts.flatMap((start, index) => ticksIn(start, starts[index + 1] ?? span.to));
  let principals: readonly Principal[] = [];
  return ticks.map((tick, index) => {
    rushes.show(tick);
    const arcs = take.arcsAt(tick);
    const playing = principalsOf(world, arcs).filter(({ actor }) => poses.has(actor));
    // Between two steps, the camera stays with whom it had.
    principals = playing.length > 0 ? playing : principals;
    const inBeat = principalsOf(
      world,
      arcs.map((arc) => ({ ...arc, steps: arc.steps.filter(({ beat }) => beat !== null) })),
    );
    const showingOf = (lead: Principal): Showing => ({
      at: poses.at(lead.actor),
      interest: interestOf(lead, poses),
      company: subjectAround(lead, principals, null, world, poses)
        .actors.slice(1)
        .filter(
          (actor) =>
            distance(poses.at(actor), poses.at(lead.actor)) < companyMetres(lead, actor, poses),
        ),
      partners: lead.partners,
      speaks: poses.speech[lead.actor] >= 0,
      gestures: isGesturing(lead.actor, poses),
      speed: poses.speedOf(lead.actor),
      hasAudience: lead.hasAudience,
      isInBeat: inBeat.some(({ actor }) => actor === lead.actor),
    });
    return {
      tick,
      seconds: ((ticks[index + 1] ?? span.to) - tick) * world.tickSeconds,
      startsStep: starts.includes(tick),
      principals: new Map(principals.map((lead) => [lead.actor, showingOf(lead)])),
    };
  });
}

export function secondsOf(glimpses: readonly Glimpse[]): number {
  return glimpses.reduce((sum, { seconds }) => sum + seconds, 0);
}

/** The mean of something about an actor. It counts as 0 while they are no principal. */
export function meanOf(
  glimpses: readonly Glimpse[],
  actor: number,
  measure: (showing: Showing) => number | boolean,
): number {
  let sum = 0;
  for (const { principals, seconds } of glimpses) {
    const showing = principals.get(actor);
    sum += showing ? Number(measure(showing)) * seconds : 0;
  }
  return sum / secondsOf(glimpses);
}

function companyMetres(lead: Principal, other: number, poses: Poses): number {
  return lead.partners.includes(other)
    ? COMPANY_METRES.partner + poses.speedOf(lead.actor) * COMPANY_METRES.perMetrePerSecond
    : COMPANY_METRES.other;
}

function ticksIn(from: number, to: number): number[] {
  const length = Math.ceil((to - from) / GLIMPSE_TICKS);
  return Array.from({ length }, (_, index) => from + index * GLIMPSE_TICKS);
}

function stepStarts(marks: readonly Mark[], span: Range): number[] {
  const within = marks.filter(
    ({ kind, from }) => kind === "step" && from > span.from && from < span.to,
  );
  return [...new Set([span.from, ...within.map(({ from }) => from)])];
}
