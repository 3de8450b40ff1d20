import { type ArcRun, isLive, type StepRun } from "walkon-client";
import { inPlayingOrder } from "./steps";

export interface Beat {
  /** Null for the steps that serve only the goal, and those of an arc that has no beats at all. */
  number: number | null;
  title: string;
  steps: readonly StepRun[];
  /** The share of its steps that are behind us. */
  progress: number;
}

/** The arcs that are playing, or else the last one that did. */
export function shownArcs(arcs: readonly ArcRun[]): readonly ArcRun[] {
  return arcs.some(isLive) ? arcs.filter(isLive) : arcs.slice(-1);
}

export function beatsOf(arc: ArcRun): Beat[] {
  const all = arc.plan ? inPlayingOrder(arc.steps) : arc.steps;
  const numbers = all.flatMap(({ beat }) => (typeof beat === "number" ? [beat] : []));
  const beats = [...new Set(numbers)]
    .sort((a, b) => a - b)
    .map((number) => {
      const steps = all.filter(({ beat }) => beat === number);
      return beatOf(number, arc.beats[number] ?? `Beat ${number}`, steps);
    });
  const rest = all.filter(({ beat, planned }) => beat === null && (planned || beats.length === 0));
  if (rest.length > 0 || beats.length === 0) {
    const isForGoal = arc.plan && rest.every(({ planned }) => planned);
    beats.push(beatOf(null, isForGoal ? "Towards the goal" : "Steps", rest));
  }
  return beats;
}

function beatOf(number: number | null, title: string, steps: readonly StepRun[]): Beat {
  const wanted = steps.filter(({ status }) => status !== "dropped");
  const finished = wanted.filter(({ status }) => status === "done" || status === "skipped");
  const whenEmpty = steps.length > 0 ? 0 : 1;
  return {
    number,
    title,
    steps,
    progress: wanted.length > 0 ? finished.length / wanted.length : whenEmpty,
  };
}

/** The beat that is playing, or at which the arc ended. */
export function currentBeat(beats: readonly Beat[]): Beat {
  return beats.find((beat) => beat.progress < 1) ?? beats[beats.length - 1];
}
