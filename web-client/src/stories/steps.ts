// Puts steps, and what the planner says of them, into words.

import { type ArcRun, namesIn, type StepRun } from "walkon-client";
import { inWords } from "../common/words";
import type { World } from "../connection/world";

/** A condition, which may hold quotes of its own, or else the quoted name of a step. */
const CONDITION_OR_STEP = /`[^`]*`|(?:step )?'([^']+)'(:?)/g;
const SERVED_STEP = /^'([^']+)' needs/;

/** The planner names its steps after their events, and numbers those that come again. */
export function labelOf({ title, planned, event, name }: StepRun): string {
  return title ?? (planned ? inWords(event) : name.replaceAll("_", " "));
}

/** The actors whom a step controls, with the named characters first. */
export function playersOf(world: World, { event, cast }: StepRun): string {
  const roles = world.scene.events[event]?.roles ?? {};
  const names = Object.entries(cast)
    .flatMap(([role, part]) => (roles[role]?.passive ? [] : namesIn(part)))
    .filter((name) => world.actorNamed(name) !== undefined);
  const isExtra = (name: string): boolean => !world.characters.includes(world.idOf(name) ?? -1);
  return names
    .sort((a, b) => Number(isExtra(a)) - Number(isExtra(b)))
    .map((name) => world.titleOf(name))
    .join(", ");
}

export function tooltipOf(world: World, step: StepRun): string {
  const cast = Object.values(step.cast).flatMap(namesIn);
  const who = cast.map((name) => world.titleOf(name)).join(", ");
  const state = step.why ? `${step.status}: ${step.why}` : step.status;
  return `${step.event} (${who}) is ${state}${step.reason ? `\n${step.reason}` : ""}`;
}

/** The daemon's words, with steps called what the page calls them. */
export function withLabels(text: string, { steps }: ArcRun): string {
  return text.replace(CONDITION_OR_STEP, (whole, name?: string, colon?: string) => {
    const step = steps.find((step) => step.name === name);
    const label = step && `“${labelOf(step)}”`;
    return label && colon ? `for ${label},` : (label ?? whole);
  });
}

/** Each planned step comes before the one that it serves, however late it was added. */
export function inPlayingOrder(steps: readonly StepRun[]): StepRun[] {
  const byName = new Map(steps.map((step) => [step.name, step]));
  const leadOf = (first: StepRun): number => {
    const chain = new Set<StepRun>();
    let step: StepRun | undefined = first;
    while (step?.planned && !chain.has(step)) {
      chain.add(step);
      step = byName.get(SERVED_STEP.exec(step.reason ?? "")?.[1] ?? "");
    }
    return chain.size;
  };
  return steps
    .map((step) => ({ step, lead: leadOf(step) }))
    .sort((a, b) => b.lead - a.lead)
    .map(({ step }) => step);
}
