import "./pin.css";
import type { ReactNode } from "react";
import { Fault, Icon } from "../../../controls";
import { secondsOf } from "../../../editing/format";
import type { Script } from "../script";
import { retold } from "../words";
import { inSeconds } from "./Spreads";

/** On a pinned step's card: its time, and that it will miss it, or has. */
export function Pin({ script, name }: { script: Script; name: string }): ReactNode {
  const at = script.steps.get(name)?.at ?? null;
  if (at === null) {
    return null;
  }
  const run = script.run?.steps.find((step) => step.name === name);
  const isToCome = (run?.status ?? "pending") === "pending";
  const foreseen = isToCome && script.verdict?.late?.find(({ step }) => step === name);
  return (
    <>
      <p className="step-pin" data-is-late={Boolean(foreseen || run?.late)}>
        <Icon name="clock" />
        at {secondsOf(at)} s{run?.late && `, ${inSeconds(run.late)} late`}
      </p>
      {foreseen && <Fault text={retold(script.steps, foreseen.why)} isWarning />}
    </>
  );
}
