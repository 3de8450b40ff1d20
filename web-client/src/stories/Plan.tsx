import "./plan.css";
import { type ReactNode, useState } from "react";
import { type ArcRun, isLive, type StepRun } from "walkon-client";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { Reason } from "../controls/Reason";
import { useStudio } from "../studio/context";
import { beatsOf, currentBeat } from "./beats";
import { labelOf, playersOf, tooltipOf, withLabels } from "./steps";

// There the list would cover the picture.
const PHONE = "(max-width: 720px)";

/** All the steps of the newest playing story that the planner has a hand in. */
export function Plan({ world }: { world: World }): ReactNode {
  const { arcs } = useStudio();
  const [isOpen, setOpen] = useState(() => !matchMedia(PHONE).matches);
  const [explainsAll, setExplainsAll] = useState(false);
  const arc = arcs.findLast((arc) => isLive(arc) && arc.steps.some(({ planned }) => planned));
  if (!arc) {
    return null;
  }
  if (!isOpen) {
    return (
      <Button icon="list" className="panel folded" onClick={() => setOpen(true)}>
        Plan
      </Button>
    );
  }
  const beats = beatsOf(arc);
  const current = currentBeat(beats);
  return (
    <section className="panel plan" aria-label="Plan">
      <header>
        <h3>Plan</h3>
        <small>
          <b>written</b> · <i>planned</i>
        </small>
        <Button
          icon="help"
          hint="Show every reason"
          pressed={explainsAll}
          onClick={() => setExplainsAll(!explainsAll)}
        />
        <Button icon="close" hint="Fold the plan away" onClick={() => setOpen(false)} />
      </header>
      <div>
        {beats.map((beat) => (
          <ol key={beat.number} aria-label={beat.title}>
            {beat.steps.map((step) => (
              <Row
                // A new key starts the highlight again.
                key={`${step.name} ${step.change && arc.plan?.tick}`}
                world={world}
                arc={arc}
                step={step}
                isExplained={explainsAll || (beat === current && step.status !== "done")}
              />
            ))}
          </ol>
        ))}
      </div>
    </section>
  );
}

interface RowProps {
  world: World;
  arc: ArcRun;
  step: StepRun;
  isExplained: boolean;
}

function Row({ world, arc, step, isExplained }: RowProps): ReactNode {
  // In the first plan every step is new, so none is news.
  const isNews = arc.plan?.outcome !== "planned" && step.status !== "done";
  const change = isNews ? step.change : undefined;
  const showsReason = isExplained || change === "added";
  return (
    <li
      ref={change || step.status === "running" ? bringIntoView : undefined}
      className={step.status}
      data-planned={step.planned}
      data-change={change}
      title={tooltipOf(world, step)}
    >
      <span className="deed">{labelOf(step)}</span>
      {change && <mark>{change}</mark>}
      <small className="players">{playersOf(world, step)}</small>
      {step.reason && showsReason && (
        <small className="reason">
          <Reason text={withLabels(step.reason, arc)} />
        </small>
      )}
    </li>
  );
}

function bringIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}
