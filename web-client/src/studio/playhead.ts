import { useSyncExternalStore } from "react";
import type { ReelState } from "../reel/reel";
import { timecode } from "../reel/times";
import { useTools } from "./context";
import { useSlice } from "./hooks";

const USUAL_TICK_SECONDS = 0.05;

export function useReel(): ReelState {
  const { reel } = useTools();
  return useSyncExternalStore(reel.subscribe, reel.get);
}

/** It renders again at every tick, so it is for small components. */
export function usePlayhead(): { tick: number; last: number } {
  const { playhead } = useTools().reel;
  return useSyncExternalStore(playhead.subscribe, playhead.get);
}

export function useTickSeconds(): number {
  return useSlice(useTools().session, ({ world }) => world?.tickSeconds ?? USUAL_TICK_SECONDS);
}

/** The way to write a tick, to the hundredth of a second unless told. */
export function useTimecode(): (tick: number, decimals?: number) => string {
  const tickSeconds = useTickSeconds();
  return (tick, decimals = 2) => timecode(tick * tickSeconds, decimals);
}
