// What starts a shot: finding a cue for a moment, saying it in words, and keeping it through edits.
import type { ListedShot, Mark, StepMark } from "walkon-client";
import { inWords } from "../common/words";
import { type Change, remove, set } from "./changes";
import { type ArcEntry, entriesOf, type ShotEntry, type WorldFile } from "./format";
import type { Path } from "./json";

export type Cue = Pick<ShotEntry, "arc" | "beat" | "step" | "time">;

/** By the beat that the tick is in, or by a later step of it that `isFit` accepts. */
export function cueAt(
  marks: readonly Mark[],
  tick: number,
  tickMs: number,
  isFit = (_: StepMark) => false,
): Cue {
  const lasting = marks.filter(({ from, to }) => from <= tick && tick < (to ?? Infinity));
  const arc = lasting.findLast((mark) => mark.kind === "arc");
  const own = lasting.filter((mark) => "arc" in mark && mark.arc === arc?.arc);
  const beat = own.findLast((mark) => mark.kind === "beat");
  const start = (beat ?? arc)?.from ?? 0;
  const step = own
    .filter((mark) => mark.kind === "step")
    .findLast((mark) => mark.from > start && isFit(mark));
  const seconds = ((tick - (step?.from ?? start)) * tickMs) / 1000;
  return {
    ...(arc && { arc: arc.arc }),
    ...(step ? { step: step.step } : beat && { beat: beat.beat }),
    ...(seconds > 0 && { time: `${seconds}s` }),
  };
}

export function cueInWords({ arc, beat, step, time }: ListedShot): string {
  if (arc === null) {
    return `At ${time}s`;
  }
  const cue = step === null ? (beat === null ? "Start" : `Beat ${beat}`) : inWords(step);
  return time > 0 ? `${cue} +${time}s` : cue;
}

/** What else goes when an entry is deleted: an arc's shots mean nothing without it. */
export function withItsShots(shots: WorldFile["shots"], [section, name, part]: Path): Change[] {
  const isArc = section === "arcs" && part === undefined;
  return entriesOf(shots).flatMap(([shot, { arc }]) =>
    isArc && arc === name ? remove(["shots", shot]) : [],
  );
}

/** Shots keep to their steps when those move to another beat, and go when their beat goes. */
export function recued(
  shots: WorldFile["shots"],
  name: string,
  before: ArcEntry,
  after: ArcEntry,
): Change[] {
  const heirOf = (beat: number | null | undefined): number | undefined => {
    const members = entriesOf(before.steps).filter(([, step]) => step.beat === beat);
    const beats = members.flatMap(([step]) => after.steps?.[step]?.beat ?? []);
    return members.length === 0 || beats.includes(beat ?? -1) ? (beat ?? undefined) : beats[0];
  };
  return entriesOf(shots).flatMap(([shot, { arc, beat, step }]) => {
    const path = ["shots", shot];
    if (arc !== name) {
      return [];
    }
    if (typeof step === "string") {
      return after.steps?.[step] ? [] : remove(path);
    }
    const heir = typeof beat === "number" ? heirOf(beat) : null;
    return heir === null ? [] : heir === undefined ? remove(path) : set([...path, "beat"], heir);
  });
}
