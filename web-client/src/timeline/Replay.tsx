import { type ReactNode, useState } from "react";
import type { JobOptions, Replayed } from "walkon-client";
import { counted } from "../common/words";
import { Button, Dialog } from "../controls";
import { Reason } from "../controls/Reason";
import { Working } from "../controls/Working";
import { sentence } from "../editing/wording";
import type { Instant } from "../reel/past";
import { useTools } from "../studio/context";
import { useTimecode } from "../studio/playhead";

const MAX_LISTED = 100;

interface ReplayButtonProps {
  className?: string;
  isBrief?: boolean;
  onPress?(): void;
}

export function ReplayButton({ className, isBrief, onPress }: ReplayButtonProps): ReactNode {
  const { reel } = useTools();
  const label = "Replay to this moment";
  return (
    <Button
      icon="replay"
      className={className}
      aria-label={label}
      hint="Run the world as it is now from its start, with the same commands, up to the playhead"
      onClick={() => {
        onPress?.();
        reel.set({ replaying: { epoch: reel.get().epoch, tick: reel.tick } });
      }}
    >
      {isBrief ? <span className="roomy">Replay</span> : label}
    </Button>
  );
}

/** Runs the world as it now is up to a moment, and says which commands no longer fitted. */
export function Replay({ to, onClose }: { to: Instant; onClose(): void }): ReactNode {
  const { session, draft, reel } = useTools();
  const write = useTimecode();
  const [refused, setRefused] = useState<Replayed["refused"]>([]);
  const work = async (options: JobOptions): Promise<void> => {
    await draft.settled();
    const replayed = await session.client.job("replay", to, options);
    if (replayed) {
      reel.arriveLive(replayed);
      session.inform(
        `Replayed to ${write(replayed.tick)} as branch ${replayed.epoch}, and paused.`,
      );
    }
    replayed?.refused.length ? setRefused(replayed.refused) : onClose();
  };
  if (refused.length === 0) {
    return <Working title={`Replaying to ${write(to.tick)}`} {...{ work, onClose }} />;
  }
  const count = counted(refused.length, "command");
  return (
    <Dialog title={`${count} no longer fitted`} className="misfits" onClose={onClose}>
      <p>The replay went on without {refused.length === 1 ? "it" : "them"}.</p>
      <ol>
        {refused.slice(0, MAX_LISTED).map(({ tick, op, why }, index) => (
          <li key={index}>
            <small>
              {write(tick)} · <code>{op}</code>
            </small>
            <p>
              <Reason text={sentence(why)} />
            </p>
          </li>
        ))}
      </ol>
      {refused.length > MAX_LISTED && <small>and {refused.length - MAX_LISTED} more</small>}
    </Dialog>
  );
}
