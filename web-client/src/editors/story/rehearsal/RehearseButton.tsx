import "./rehearsal.css";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { Button, Dialog, Fault, NumberField } from "../../../controls";
import { sentence } from "../../../editing/wording";
import { useTools } from "../../../studio/context";
import { useSlice } from "../../../studio/hooks";
import type { Steps } from "../order";
import { Findings } from "./Findings";
import { Rehearsal, SEEDS } from "./rehearsal";

interface RehearseProps {
  arc: string;
  steps: Steps;
  /** A seed has begun to play in the live world. */
  onPlay(): void;
}

export function RehearseButton({ arc, steps, onPlay }: RehearseProps): ReactNode {
  const studio = useTools();
  const rehearsal = Rehearsal.of(studio, arc);
  const { progress, report, rev, fault } = useSyncExternalStore(rehearsal.subscribe, rehearsal.get);
  const isStale = useSlice(studio.draft, (state) => state.rev) !== rev;
  const [isOpen, setOpen] = useState(false);
  const show = (): void => {
    setOpen(true);
    if (!progress && !report) {
      void rehearsal.start();
    }
  };
  const openSeed = async (seed: number): Promise<void> => {
    setOpen(false);
    if (await rehearsal.open(seed)) {
      onPlay();
      studio.session.inform(`Playing seed ${seed}.`);
    }
  };
  return (
    <>
      <Button icon="dice" hint="Play this arc on many seeds, and see how it goes" onClick={show}>
        {progress && !isOpen ? `${progress.done} of ${progress.total}` : "Rehearse"}
      </Button>
      {isOpen && (
        <Dialog title="Rehearsal" className="rehearsal" onClose={() => setOpen(false)}>
          <Controls rehearsal={rehearsal} />
          {fault && <Fault text={sentence(fault)} />}
          {report && isStale && !progress && (
            <Fault text="The world has been edited since, so seeds may go otherwise." isWarning />
          )}
          {report ? (
            <Findings {...{ report, steps }} onSeed={openSeed} />
          ) : (
            <small>
              Each seed gives the crowd other luck. They are played from the world’s start, out of
              sight, and go on if you close this.
            </small>
          )}
        </Dialog>
      )}
    </>
  );
}

function Controls({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const { seeds, progress } = useSyncExternalStore(rehearsal.subscribe, rehearsal.get);
  return (
    <div className="controls">
      <NumberField
        label="Seeds"
        min={1}
        max={SEEDS.most}
        step={10}
        isWhole
        required
        value={seeds}
        onChange={(count) => rehearsal.set({ seeds: count })}
      />
      <Button
        className={progress ? "outlined" : "primary"}
        onClick={() => (progress ? rehearsal.cancel() : rehearsal.start())}
      >
        {progress ? "Cancel" : "Run"}
      </Button>
      {progress && (
        <>
          <progress aria-label="Seeds played" value={progress.done} max={progress.total} />
          <output>{`${progress.done} of ${progress.total}`}</output>
        </>
      )}
    </div>
  );
}
