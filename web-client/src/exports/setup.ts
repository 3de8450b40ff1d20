// One shot of an export.
import type { Sight } from "../set/scenery";
import type { Pose } from "../shots/pose";
import type { Exposure } from "./projector";

/** In ticks, each lasts until the next one's `from`. */
export interface Setup {
  from: number;
  to: number;
  /** From 1. A listed shot keeps its number, whichever part of the take is exported. */
  number: number;
  title: string | null;
  camera: string;
  poseAt(tick: number): Pose;
  sightsAt?(tick: number): Sight[];
}

export function setupAt(setups: readonly Setup[], tick: number): Setup {
  return setups.findLast(({ from }) => from <= tick) ?? setups[0];
}

export function exposureOf(setup: Setup, tick: number): Exposure {
  return { tick, pose: setup.poseAt(tick), sights: setup.sightsAt?.(tick) ?? [] };
}
