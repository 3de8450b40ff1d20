// When each shot of the list is on screen, in one run.
import type { Camera, Coverage, ListedShot, Mark } from "walkon-client";

/** In ticks. */
export interface Cut {
  shot: ListedShot;
  camera: Camera;
  from: number;
  /** Infinity for the last. */
  to: number;
}

type Span = Pick<Mark, "from" | "to">;

const WHOLE_RUN: Span = { from: 0, to: null };

/** Marks that still last will do, so that it works on a run which is under way. */
export function cutsOf(scene: Coverage & { tick_ms: number }, marks: readonly Mark[]): Cut[] {
  const cameras = new Map(scene.cameras?.map((camera) => [camera.name, camera]));
  const starts = (scene.shots ?? []).flatMap((shot) => {
    const camera = cameras.get(shot.camera ?? "");
    const delay = Math.round((shot.time * 1000) / scene.tick_ms);
    return spansOf(shot, marks)
      .filter(({ from, to }) => delay === 0 || from + delay < (to ?? Infinity))
      .flatMap(({ from }) => (camera ? [{ shot, camera, from: from + delay }] : []));
  });
  return starts
    .sort((a, b) => a.from - b.from || precisionOf(a.shot) - precisionOf(b.shot))
    .map((start, index) => ({ ...start, to: starts[index + 1]?.from ?? Infinity }))
    .filter(({ from, to }) => from < to);
}

/** Before the first cut, the first camera is standing by. */
export function cutAt(cuts: readonly Cut[], tick: number): Cut | undefined {
  return cuts.find(({ to }) => tick < to);
}

function spansOf({ arc, beat, step }: ListedShot, marks: readonly Mark[]): Span[] {
  if (arc === null) {
    return [WHOLE_RUN];
  }
  return marks.filter((mark) => {
    if (step !== null) {
      return mark.kind === "step" && mark.arc === arc && mark.step === step;
    }
    return beat === null
      ? mark.kind === "arc" && mark.arc === arc
      : mark.kind === "beat" && mark.arc === arc && mark.beat === beat;
  });
}

/** Of shots that start together, the one with the most exact cue is shown. */
function precisionOf({ arc, beat, step }: ListedShot): number {
  return [arc, beat, step].findLastIndex((cue) => cue !== null);
}
