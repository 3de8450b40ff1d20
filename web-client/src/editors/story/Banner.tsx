import type { ReactNode } from "react";
import { type ArcRun, isLive, type PlanChange } from "walkon-client";
import { counted } from "../../common/words";
import { Button, Icon, type IconName, Progress } from "../../controls";
import { Reason } from "../../controls/Reason";
import { isSame } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { changesToArc } from "./revisions";
import { flawedIn, type Script } from "./script";
import { cited, retold } from "./words";
import { useWriter } from "./writer";

const RUNS: Readonly<Record<ArcRun["status"], [string, IconName, Tone]>> = {
  running: ["Playing.", "play", "live"],
  blocked: ["Held up.", "warning", "bad"],
  done: ["Played to the end.", "check", "good"],
  aborted: ["Aborted.", "warning", "bad"],
  stopped: ["Stopped.", "stop", "quiet"],
};

const REPAIRS: readonly PlanChange["outcome"][] = ["pruned", "recast", "bridged", "replanned"];

type Tone = "quiet" | "live" | "good" | "bad" | "planned";

interface BannerProps {
  script: Script;
  isFresh: boolean;
  onClose(): void;
}

/** How the arc's run is going, or what the planner proposes. */
export function Banner(props: BannerProps): ReactNode {
  const { script, onClose } = props;
  const { run, steps } = script;
  if (script.isProposal) {
    return <Proposal {...props} />;
  }
  if (!run) {
    return null;
  }
  const [words, icon, tone] = RUNS[run.status];
  const wanted = run.steps.filter(({ status }) => status !== "dropped");
  const over = wanted.filter(({ status }) => status === "done" || status === "skipped");
  const repair = run.plan?.why && REPAIRS.includes(run.plan.outcome) && run.plan.why;
  const news = run.why
    ? retold(steps, run.why)
    : repair
      ? `Repaired: ${retold(steps, repair)}`
      : "";
  return (
    <Line {...{ icon, tone }} text={`${words} ${news}`}>
      <small>
        {over.length} of {wanted.length} steps
      </small>
      {!isLive(run) && <Button icon="close" hint="Clear the run" onClick={onClose} />}
    </Line>
  );
}

function Proposal({ script, isFresh, onClose }: BannerProps): ReactNode {
  const writer = useWriter();
  const isOnline = useSlice(useTools().session, ({ phase }) => phase === "live");
  const { verdict, steps, own, arc } = script;
  const close = <Button onClick={onClose}>Close</Button>;
  if (!isFresh) {
    return (
      <div className="banner" data-tone="quiet">
        <Progress label={isOnline ? "Planning…" : "Waiting for the daemon…"} />
        {close}
      </div>
    );
  }
  if (verdict?.answer !== "plan") {
    const { step, why = "the planner did not answer" } = verdict?.impasse ?? {};
    const verb = verdict?.answer === "impossible" ? "This arc is impossible" : "No plan was found";
    const place = step ? ` at ${cited(steps, step)}` : "";
    return (
      <Line icon="warning" tone="bad" text={`${verb}${place}. ${retold(steps, why)}`}>
        {close}
      </Line>
    );
  }
  const recast = [...own].filter(([name, { cast }]) => !isSame(cast, steps.get(name)?.cast));
  const added = steps.size - own.size;
  const isReordered = added + recast.length === 0 && changesToArc([], writer.arc, arc).length > 0;
  const offers = [
    added > 0 && counted(added, "new step"),
    recast.length > 0 && `a cast for ${counted(recast.length, "step")}`,
    isReordered && "another order",
  ].filter(Boolean);
  if (offers.length === 0) {
    const isSound = verdict.flaws.length + flawedIn(script).length === 0;
    const text = isSound
      ? "Nothing is missing: this arc can play as it is."
      : "There is nothing more to propose.";
    return (
      <Line icon="check" tone={isSound ? "good" : "quiet"} text={text}>
        {close}
      </Line>
    );
  }
  const accept = (): void => {
    void writer.revise(arc);
    onClose();
  };
  return (
    <Line icon="wand" tone="planned" text={`The planner proposes ${offers.join(" and ")}.`}>
      <Button className="outlined" onClick={accept}>
        Accept all
      </Button>
      <Button onClick={onClose}>Reject all</Button>
    </Line>
  );
}

function Line(props: { icon: IconName; tone: Tone; text: string; children: ReactNode }): ReactNode {
  return (
    <div className="banner" data-tone={props.tone}>
      <Icon name={props.icon} />
      <output>
        <Reason text={props.text} />
      </output>
      {props.children}
    </div>
  );
}
