import type { ReactNode } from "react";
import type { Branch } from "walkon-client";
import { Button } from "../controls";
import { useTools } from "../studio/context";
import { usePlayhead, useReel, useTimecode } from "../studio/playhead";
import { Drawer } from "./Drawer";
import { ReplayButton } from "./Replay";

export function Branches(): ReactNode {
  const { branches } = useReel();
  return (
    <Drawer label="Branches" icon="branch">
      {(close) => (
        <>
          <ul>
            {branches.toReversed().map((branch, index) => (
              <Entry key={branch.epoch} branch={branch} isLive={index === 0} onDone={close} />
            ))}
          </ul>
          <footer>
            <small>Resuming from the past, a replay and a reset each start a branch.</small>
            <ReplayButton className="outlined" onPress={close} />
          </footer>
        </>
      )}
    </Drawer>
  );
}

interface EntryProps {
  branch: Branch;
  isLive: boolean;
  onDone(): void;
}

function Entry({ branch, isLive, onDone }: EntryProps): ReactNode {
  const { reel } = useTools();
  const { epoch, mode } = useReel();
  const playhead = usePlayhead();
  const write = useTimecode();
  const last = isLive && mode === "live" ? playhead.last : branch.last;
  const origin = {
    start: "From the start",
    reset: "After a reset",
    branch: `Left branch ${branch.parent} at ${write(branch.from, 0)}`,
    replay: "Replayed from the start",
  }[branch.cause];
  const choose = (run: () => unknown) => (): void => {
    onDone();
    run();
  };
  return (
    <li>
      <button
        type="button"
        className="entry"
        aria-current={branch.epoch === epoch}
        title={isLive ? "Watch the live world" : "Look into it. Nobody else is disturbed"}
        onClick={choose(() => (isLive ? reel.goLive() : reel.lookInto(branch)))}
      >
        <strong>
          Branch {branch.epoch} {isLive && <span className="chip">live</span>}
        </strong>
        <small>
          {origin} · to {write(last, 0)} · seed {branch.seed}
        </small>
      </button>
      {!isLive && (
        <Button
          aria-label={`Go back to branch ${branch.epoch}`}
          hint="The live world goes on from its end, for everyone"
          onClick={choose(() => reel.resumeFrom({ epoch: branch.epoch, tick: branch.last }))}
        >
          Go back
        </Button>
      )}
    </li>
  );
}
