import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import type { CSSProperties, MouseEvent, ReactNode } from "react";
import type { StepRun } from "walkon-client";
import { Button, Fault, Onlookers } from "../../controls";
import { useOnlookers } from "../../controls/Onlookers";
import { Reason } from "../../controls/Reason";
import { paramsOf } from "../../editing/catalogue";
import { listOf, type StepEntry } from "../../editing/format";
import { isWithin, pointerOf } from "../../editing/json";
import { colorOf } from "../../studio/company";
import { useTools } from "../../studio/context";
import { useSlice } from "../../studio/hooks";
import { dragging } from "./dragging";
import { useFocusOnRequest } from "./focus";
import { Parts } from "./Parts";
import { withAdded } from "./proposal";
import { Pin } from "./rehearsal/Pin";
import { flawsAt, type Script } from "./script";
import { argumentsInWords, labelOf, retold, stepNameFor } from "./words";
import { useWriter } from "./writer";

const GRIPS = [
  { id: "after", position: Position.Bottom, title: "Drag to the step that comes after this one" },
  { id: "ends_with", position: Position.Right, title: "Drag to the step that this one ends with" },
];

export type StepNode = Node<{ script: Script; name: string; onReject(step: string): void }, "step">;

export function StepCard({ data: { script, name, onReject } }: NodeProps<StepNode>): ReactNode {
  const { bench } = useTools();
  const writer = useWriter();
  const { steps, own, casting } = script;
  const step = steps.get(name) as StepEntry;
  const path = writer.pathOf(name);
  const pointer = pointerOf(path);
  const isSelected = useSlice(bench, ({ selection }) =>
    selection.some((at) => isWithin(at, pointer)),
  );
  const isUnfit = useSlice(
    writer,
    ({ cargo }) =>
      cargo?.kind === "object" && typeof casting.roleFor(step, cargo.name) === "string",
  );
  const [onlooker] = useOnlookers(path);
  const title = useFocusOnRequest<HTMLElement>(path);
  const run = script.run?.steps.find((each) => each.name === name);
  const isOwn = own.has(name);
  const kind = isOwn ? "written" : script.isProposal ? "ghost" : "planned";
  const label = labelOf(steps, name);
  const flaws = flawsAt(script, name);

  const onClick = ({ shiftKey, ctrlKey, metaKey, detail }: MouseEvent): void => {
    const others = writer.selectedSteps().filter((each) => each !== name);
    const toggled = isSelected ? others : [...others, name];
    const isOneOfMany = shiftKey || ctrlKey || metaKey;
    writer.select(...(isOneOfMany ? toggled : [name]));
    // Enter goes on to the step's form.
    writer.set({ wantsFocus: detail === 0 && !isOneOfMany ? writer.path : path });
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: its title is a button, whose click arrives here
    <article
      className="step tile"
      aria-label={label}
      data-step={name}
      data-kind={kind}
      data-status={run?.status}
      data-selected={isSelected}
      data-free={isOwn && typeof step.beat !== "number"}
      data-flawed={flaws.length > 0}
      data-unfit={isUnfit}
      style={onlooker && ({ "--onlooker": colorOf(onlooker.player) } as CSSProperties)}
      onClick={isOwn ? onClick : undefined}
      {...(isOwn && dragging(writer, "step", name))}
    >
      <header ref={title}>
        <button type="button" aria-current={isSelected}>
          {label}
        </button>
      </header>
      <div className="tags">
        <Onlookers path={path} />
        {run && <Status run={run} isRepair={script.run?.plan?.outcome !== "planned"} />}
        {kind === "ghost" && <Answers {...{ script, name, onReject }} />}
      </div>
      <Gist {...{ script, name, step }} />
      <Parts {...{ script, name, step }} />
      <Pin {...{ script, name }} />
      <Timing {...{ script, step, isOwn }} />
      {!isOwn && step.reason && (
        <p className="reason">
          <Reason text={retold(steps, step.reason)} />
        </p>
      )}
      {flaws.map((why) => (
        <Fault key={why} text={why} isWarning />
      ))}
      {run?.why && run.status !== "done" && <Fault text={retold(steps, run.why)} isWarning />}
      <Grips isOwn={isOwn} />
    </article>
  );
}

/** To take or leave a step that the planner proposes. */
function Answers({ script: { steps, verdict }, name, onReject }: StepNode["data"]): ReactNode {
  const writer = useWriter();
  const label = labelOf(steps, name);
  return (
    verdict && (
      <>
        <Button
          icon="check"
          hint={`Accept ${label}`}
          onClick={() => writer.revise(withAdded(writer.arc, verdict, (each) => each === name))}
        />
        <Button icon="close" hint={`Reject ${label}`} onClick={() => onReject(name)} />
      </>
    )
  );
}

/** The event, unless the step is named after it, and its arguments. */
function Gist({
  script,
  name,
  step,
}: {
  script: Script;
  name: string;
  step: StepEntry;
}): ReactNode {
  const params = paramsOf(script.casting.catalogue.event(step.event));
  const isText = (key: string): boolean =>
    params.some((param) => param.name === key && param.kind === "text");
  const isNamesake =
    !step.title && stepNameFor(name, new Map()) === stepNameFor(step.event, new Map());
  const gist = [...(isNamesake ? [] : [step.event]), ...argumentsInWords(step, isText)].join(" · ");
  return (
    gist && (
      <small className="gist" title={gist}>
        {gist}
      </small>
    )
  );
}

/** How the step stands outside the order of the beats, if it does. */
function Timing(props: { script: Script; step: StepEntry; isOwn: boolean }): ReactNode {
  const { script, step, isOwn } = props;
  const enders = listOf(step.ends_with)
    .map((other) => labelOf(script.steps, other))
    .join(" or ");
  const isFree = typeof step.beat !== "number";
  return (
    (enders !== "" || (isOwn && isFree)) && (
      <footer>
        {isFree && <i title="The next beat does not wait for it">no beat</i>}
        {enders && <span title={`Ends with ${enders}`}>until {enders}</span>}
      </footer>
    )
  );
}

function Status({
  run: { status, change },
  isRepair,
}: {
  run: StepRun;
  isRepair: boolean;
}): ReactNode {
  const isRepaired = isRepair && (change === "added" || change === "recast");
  return (
    <>
      {isRepaired && <mark>{change === "added" ? "repair" : "recast"}</mark>}
      {status !== "pending" && <span className="status">{status}</span>}
    </>
  );
}

/** Where edges end, and where they are drawn from. */
function Grips({ isOwn }: { isOwn: boolean }): ReactNode {
  return (
    <>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      {GRIPS.map((grip) => (
        <Handle
          key={grip.id}
          type="source"
          {...grip}
          isConnectable={isOwn}
          isConnectableStart={isOwn}
          isConnectableEnd={false}
          // Or the browser would drag the whole card.
          onMouseDown={(event) => event.preventDefault()}
        />
      ))}
    </>
  );
}
