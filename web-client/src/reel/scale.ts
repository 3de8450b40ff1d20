// Which ticks the timeline has in sight, and where they fall.
import type { Range } from "./range";

export interface Scale extends Range {
  /** In pixels. */
  width: number;
}

const MIN_TICKS = 20;
const FIRST_ROOM_TICKS = 600;
const ROOM_GROWTH = 1.4;

export function pixelOf({ from, to, width }: Scale, tick: number): number {
  return ((tick - from) / (to - from)) * width;
}

export function tickAt({ from, to, width }: Scale, pixel: number): number {
  return from + (pixel / width) * (to - from);
}

/** Room for a run that is still growing. It grows by leaps, so that the marks do not creep. */
export function roomFor(ticks: number): number {
  const leaps = Math.ceil(Math.log(Math.max(ticks / FIRST_ROOM_TICKS, 1)) / Math.log(ROOM_GROWTH));
  return Math.ceil(FIRST_ROOM_TICKS * ROOM_GROWTH ** leaps);
}

/** So many ticks from one on, moved to lie within the whole. Null if that is all of it. */
export function within(whole: Range, start: number, ticks: number): Range | null {
  const length = Math.max(ticks, MIN_TICKS);
  const from = Math.max(Math.min(start, whole.to - length), whole.from);
  return length < whole.to - whole.from ? { from, to: from + length } : null;
}

/** Nearer by a factor, with one tick staying where it is. */
export function zoomed(whole: Range, seen: Range, factor: number, pivot: number): Range | null {
  const length = Math.max((seen.to - seen.from) / factor, MIN_TICKS);
  const share = (pivot - seen.from) / (seen.to - seen.from);
  return within(whole, pivot - share * length, length);
}
