import { type ReactNode, useCallback } from "react";
import type { Mind, Weighed } from "walkon-client";
import { Button } from "../../controls";
import { Reason } from "../../controls/Reason";
import { useTools } from "../../studio/context";
import { useChosen, useWorld } from "../../studio/hooks";
import { usePolling } from "../../studio/polling";

const STANDINGS: Readonly<Record<Weighed["status"], string>> = {
  running: "is doing this now",
  waiting: "is waiting to go on",
  ready: "is ready to",
  resting: "is resting from it",
  outranked: "has something more urgent",
  unmet: "has no cause to",
};

/** The mind of whoever was last selected. */
export function useWatched(): Mind | null {
  const world = useWorld();
  const name = useChosen(["objects"]) ?? null;
  return usePolling(
    useCallback(
      async () => (name === null || world.idOf(name) === undefined ? null : world.why(name)),
      [world, name],
    ),
  );
}

/** Why somebody follows a rule at this moment, or why not. */
export function Watch({
  mind,
  kind,
  rule,
}: {
  mind: Mind | null;
  kind: Weighed["kind"];
  rule: string;
}): ReactNode {
  const { bench } = useTools();
  const world = useWorld();
  const weighed = mind?.weighed.find((each) => each.name === rule && each.kind === kind);
  const standing = weighed ? STANDINGS[weighed.status] : `does not have this ${kind}`;
  const pick = async (): Promise<void> => {
    const name = await bench.pickObject("Click whom to watch.");
    if (name !== null) {
      bench.select(["objects", name]);
    }
  };
  return (
    <section className="live-bar" aria-label="Watch">
      <div>
        <Button icon="eye" className="outlined" onClick={pick}>
          Watch someone
        </Button>
        <p data-status={weighed?.status === "running" ? "done" : undefined}>
          {mind ? (
            <Reason
              text={`${world.titleOf(mind.name)} ${standing}${weighed?.why ? `: ${weighed.why}` : ""}.`}
            />
          ) : (
            "See whether they do this now, and if not, why not."
          )}
        </p>
      </div>
    </section>
  );
}
