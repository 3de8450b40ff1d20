import type { ReactNode } from "react";
import { type ArcRun, isLive, type PlanChange, type StepRun } from "walkon-client";
import { counted } from "../common/words";
import type { World } from "../connection/world";
import { Reason } from "../controls/Reason";
import { labelOf, playersOf, withLabels } from "./steps";

const MAX_NAMED_STEPS = 3;

const HEADLINES: Record<PlanChange["outcome"], string> = {
  planned: "The planner filled in the story",
  pruned: "The plan got shorter",
  recast: "The plan was recast",
  bridged: "The plan was mended",
  replanned: "There is a new plan",
  impossible: "The story cannot reach its end",
  out_of_budget: "The planner found no way in the time that it has",
  cleared: "The story can go on",
};

const CHANGES = { dropped: "Dropped", added: "Added", recast: "Recast" };

export function isAtImpasse(arc: ArcRun): boolean {
  const outcome = arc.plan?.outcome;
  return isLive(arc) && (outcome === "impossible" || outcome === "out_of_budget");
}

/** What the planner last did to a story that is playing, and why. */
export function PlanNotice({ world, arc }: { world: World; arc: ArcRun }): ReactNode {
  const { plan } = arc;
  if (!plan || !isLive(arc)) {
    return null;
  }
  const why = plan.outcome !== "planned" && plan.why;
  return (
    <div role="status">
      <p key={plan.tick} className="plan-notice" data-impasse={isAtImpasse(arc)}>
        <strong>
          {HEADLINES[plan.outcome]}
          {why ? ": " : ". "}
        </strong>
        {why && <Reason text={`${withLabels(why, arc)}. `} />}
        <span>{sequelOf(world, arc, plan)}</span>
      </p>
    </div>
  );
}

function sequelOf(world: World, arc: ArcRun, { outcome, kept }: PlanChange): string {
  if (isAtImpasse(arc)) {
    return "It will go on if the world changes.";
  }
  if (outcome === "planned") {
    return `${counted(arc.steps.filter(({ planned }) => planned).length, "step")} added.`;
  }
  const changes = Object.entries(CHANGES).flatMap(([change, word]) => {
    const steps = arc.steps.filter((step) => step.change === change);
    return steps.length > 0 ? `${word}: ${listSteps(world, steps)}.` : [];
  });
  return [...changes, `${counted(kept, "step")} kept.`].join(" ");
}

function listSteps(world: World, steps: readonly StepRun[]): string {
  const describe = (step: StepRun): string => {
    const players = playersOf(world, step);
    return players ? `${labelOf(step)} (${players})` : labelOf(step);
  };
  return steps.length > MAX_NAMED_STEPS
    ? counted(steps.length, "step")
    : steps.map(describe).join(", ");
}
