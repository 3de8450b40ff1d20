import { type ReactNode, useState } from "react";
import { type ArcRun, isLive, type StepRun, titleOf } from "walkon-client";
import type { World } from "../connection/world";
import { Button } from "../controls/Button";
import { Reason } from "../controls/Reason";
import { useLiveRole, useStudio } from "../studio/context";
import { type Beat, beatsOf, currentBeat, shownArcs } from "./beats";
import { isAtImpasse, PlanNotice } from "./PlanNotice";
import { labelOf, tooltipOf } from "./steps";

const OUTCOMES: Record<ArcRun["status"], string> = {
  running: "Playing",
  blocked: "Blocked",
  done: "The end",
  aborted: "Aborted",
  stopped: "Stopped",
};

export function BeatStrips({ world }: { world: World }): ReactNode {
  const { arcs, status } = useStudio();
  return (
    <div className="strips">
      {shownArcs(arcs).map((arc) => (
        <BeatStrip key={`${status?.epoch} ${arc.started} ${arc.name}`} world={world} arc={arc} />
      ))}
    </div>
  );
}

function BeatStrip({ world, arc }: { world: World; arc: ArcRun }): ReactNode {
  const { session } = useStudio();
  const isAuthor = useLiveRole("author");
  const [pinned, setPinned] = useState<number | null>(null);
  const [isDismissed, setDismissed] = useState(false);
  const beats = beatsOf(arc);
  const current = currentBeat(beats);
  const open = beats.find((beat) => beat.number === pinned) ?? current;
  const alongside = arc.steps.filter(
    (step) => open === current && !open.steps.includes(step) && isUnderWay(step),
  );
  const cause = arc.why ?? arc.steps.find((step) => isInTrouble(step) && step.why)?.why;
  // The plan lists the rest.
  const steps = [...open.steps, ...alongside].filter(
    (step) => !arc.plan || isUnderWay(step) || open !== current,
  );
  if (isDismissed) {
    return null;
  }
  return (
    <section className="panel strip" aria-label={titleOf(arc)}>
      <header>
        <h2>{titleOf(arc)}</h2>
        <output className={`outcome ${arc.status}`}>{OUTCOMES[arc.status]}</output>
        <ul className="steps" aria-label="Steps">
          {steps.map((step) => (
            <Step key={step.name} world={world} step={step} />
          ))}
        </ul>
        {isLive(arc) ? (
          isAuthor && (
            <Button
              icon="stop"
              hint="Stop"
              onClick={() => session.sendNow("stop", { arc: arc.name })}
            />
          )
        ) : (
          <Button icon="close" hint="Dismiss" onClick={() => setDismissed(true)} />
        )}
      </header>
      <PlanNotice world={world} arc={arc} />
      {cause && arc.status !== "done" && !isAtImpasse(arc) && (
        <p className="cause">
          <Reason text={cause} />
        </p>
      )}
      <ol className="beats">
        {beats.map((beat) => (
          <BeatTab
            key={beat.number}
            beat={beat}
            isCurrent={beat === current}
            isOpen={beat === open}
            onClick={() => setPinned(beat === open || beat === current ? null : beat.number)}
          />
        ))}
      </ol>
    </section>
  );
}

function isInTrouble({ status }: StepRun): boolean {
  return status === "blocked" || status === "failed";
}

function isUnderWay(step: StepRun): boolean {
  return step.status === "running" || step.status === "waiting" || isInTrouble(step);
}

interface BeatTabProps {
  beat: Beat;
  isCurrent: boolean;
  isOpen: boolean;
  onClick(): void;
}

function BeatTab({ beat, isCurrent, isOpen, onClick }: BeatTabProps): ReactNode {
  return (
    <li aria-current={isCurrent ? "step" : undefined} data-open={isOpen}>
      <Button hint={beat.title} onClick={onClick}>
        <progress value={beat.progress} />
        <span>{beat.title}</span>
      </Button>
    </li>
  );
}

function Step({ world, step }: { world: World; step: StepRun }): ReactNode {
  return (
    <li className={step.status} data-planned={step.planned} title={tooltipOf(world, step)}>
      {labelOf(step)}
    </li>
  );
}
