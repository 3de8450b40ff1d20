// What the planner would add to an arc, and what it has added to one that is playing.
import type { ArcRun, PlanReport } from "walkon-client";
import { type ArcEntry, entriesOf, listOf, type StepEntry } from "../../editing/format";
import { type Casting, isVariable, partOf } from "./casting";
import { stepsOf } from "./order";
import { withoutSteps, withPart, withStep, withTie } from "./revisions";

const SERVED_STEP = /^'([^']+)' needs/;

export type Verdict = PlanReport<ArcEntry>;

/** The arc with those of the verdict's steps that are wanted, and the ties that hold them. */
export function withAdded(
  arc: ArcEntry,
  verdict: Verdict,
  isWanted: (name: string) => boolean,
): ArcEntry {
  const own = stepsOf(arc);
  const added = (verdict.added ?? []).filter((name) => !own.has(name));
  const all = stepsOf(verdict.arc ?? {});
  const isKept = (name: string): boolean =>
    own.has(name) || (added.includes(name) && isWanted(name));
  const unwanted = [...all.keys()].filter((name) => !isKept(name));
  return entriesOf(withoutSteps(verdict.arc ?? {}, unwanted).steps).reduce((next, [name, step]) => {
    if (!own.has(name)) {
      return withStep(next, name, step);
    }
    return listOf(step.after)
      .filter((other) => !listOf(own.get(name)?.after).includes(other))
      .reduce((tied, other) => withTie(tied, { step: name, kind: "after", other }, true), next);
  }, arc);
}

/**
 * The arc with the roles that it leaves open cast as they are in another telling of it. Implicit
 * roles stay open: the diagram hides them, and they must follow later edits.
 */
export function withOpenRolesCast(arc: ArcEntry, told: ArcEntry, casting: Casting): ArcEntry {
  const others = stepsOf(told);
  const offers = entriesOf(arc.steps).flatMap(([name, step]) =>
    entriesOf(others.get(name)?.event === step.event ? others.get(name)?.cast : {})
      .filter(([role, part]) => listOf(part).length > 0 && isOpen(step, role))
      .filter(([role]) => casting.rolesOf(step).some((shown) => shown.name === role))
      .map(([role, part]) => ({ name, role, part: listOf(part) })),
  );
  return offers.reduce((next, { name, role, part }) => withPart(next, name, role, part), arc);
}

function isOpen(step: StepEntry, role: string): boolean {
  const part = partOf(step, role);
  return part.length === 0 || part.some(isVariable);
}

/** The arc as it is being played: with whoever was cast, and with the planner's steps. */
export function asPlayed(arc: ArcEntry, run: ArcRun, casting: Casting): ArcEntry {
  const own = stepsOf(arc);
  const planned = run.steps.filter(({ name, planned }) => planned && !own.has(name));
  const told = {
    steps: Object.fromEntries(
      run.steps.map((step) => [step.name, { event: step.event, cast: step.cast }]),
    ),
  };
  const grown = planned.reduce(
    (next, { name, event, cast, beat, reason }) =>
      withStep(next, name, { event, cast, reason, beat: beat ?? undefined }),
    withOpenRolesCast(arc, told, casting),
  );
  // A run lists no ties, but each reason begins with the step that is served.
  const steps = stepsOf(grown);
  return planned.reduce((next, { name: other, reason, beat }) => {
    const step = SERVED_STEP.exec(reason ?? "")?.[1] ?? "";
    const isBeside = steps.has(step) && (steps.get(step)?.beat ?? null) === beat;
    return isBeside ? withTie(next, { step, kind: "after", other }, true) : next;
  }, grown);
}
