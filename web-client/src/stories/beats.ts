import type { ArcRun, StepRun } from "../connection/protocol";

export interface Beat {
  /** Null for the steps of an arc that has no beats at all. */
  number: number | null;
  title: string;
  steps: readonly StepRun[];
  /** The share of its steps that are behind us. */
  progress: number;
}

export function beatsOf(arc: ArcRun): Beat[] {
  const numbers = arc.steps.flatMap(({ beat }) => (typeof beat === "number" ? [beat] : []));
  const ordered = [...new Set(numbers)].sort((a, b) => a - b);
  return (ordered.length > 0 ? ordered : [null]).map((number) => {
    const steps = arc.steps.filter((step) => (step.beat ?? null) === number);
    const finished = steps.filter(({ status }) => status === "done" || status === "skipped");
    return {
      number,
      title: number === null ? "Steps" : (arc.beats[number] ?? `Beat ${number}`),
      steps,
      progress: steps.length > 0 ? finished.length / steps.length : 1,
    };
  });
}

/** The beat that is playing, or at which the arc ended. */
export function currentBeat(beats: readonly Beat[]): Beat {
  return beats.find((beat) => beat.progress < 1) ?? beats[beats.length - 1];
}
