import { type ReactNode, useState } from "react";
import type { JobOptions } from "walkon-client";
import { Button, Menu } from "../../controls";
import { Working } from "../../controls/Working";
import { entriesOf } from "../../editing/format";
import { Effort } from "../../exports/effort";
import { listingOf } from "../../proposal/listing";
import { propose } from "../../proposal/propose";
import { fetchTake } from "../../reel/takes";
import { type Studio, useTools } from "../../studio/context";
import { useSection } from "../../studio/hooks";
import { formatOf } from "./crew";

/** Of the wait, the part that goes on recording the arc. */
const RECORDING_SHARE = 0.2;

export function ProposeButton({ className }: { className?: string }): ReactNode {
  const studio = useTools();
  const arcs = entriesOf(useSection("arcs"));
  const [arc, setArc] = useState<string | null>(null);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        icon="wand"
        className={className}
        hint={
          arcs.length > 0
            ? "Record an arc, and find cameras for each of its beats"
            : "Write an arc first, in the Story tab"
        }
        disabled={arcs.length === 0}
        onClick={({ currentTarget }) =>
          arcs.length > 1 ? setAnchor(currentTarget) : setArc(arcs[0][0])
        }
      >
        Propose shots
      </Button>
      {anchor && (
        <Menu
          label="Arc"
          anchor={anchor}
          items={arcs.map(([name, { title }]) => ({
            label: title ?? name,
            run: () => setArc(name),
          }))}
          onClose={() => setAnchor(null)}
        />
      )}
      {arc !== null && (
        <Working
          title="Proposing shots"
          work={(options) => proposeFor(studio, arc, options).then(() => setArc(null))}
          onClose={() => setArc(null)}
        />
      )}
    </>
  );
}

/** Leaves the proposal open on its recording, at the first frame. */
async function proposeFor(
  studio: Studio,
  arc: string,
  { onProgress, signal }: JobOptions,
): Promise<void> {
  const { session, draft, reel, cutting } = studio;
  await draft.settled();
  const summary = await session.client.job(
    "save_take",
    { arc },
    {
      signal,
      onProgress: (done, total) => onProgress?.((done / total) * RECORDING_SHARE, 1),
    },
  );
  if (!summary) {
    return;
  }
  const take = await fetchTake(session, summary.take, { signal });
  const search = propose(take, formatOf(studio));
  const { breathe } = new Effort(signal ?? new AbortController().signal, () => undefined);
  let step = search.next();
  for (; !step.done; step = search.next()) {
    onProgress?.(RECORDING_SHARE + step.value * (1 - RECORDING_SHARE), 1);
    await breathe();
  }
  const shots = step.value;
  if (shots.length === 0) {
    throw new Error(
      "nobody plays a step of this arc, so there is no one to frame; check it in the Story tab",
    );
  }
  const showRecording = (): void => {
    if (reel.get().take?.file !== take) {
      reel.showTake(take, { ...summary, comments: [], hidden: [] });
    }
  };
  showRecording();
  cutting.set({
    proposal: { arc, showRecording, listFor: (world) => listingOf(world, arc, take, shots) },
  });
  cutting.lookThrough(null);
}
