// What an export is asked to be, and its limits. This is all that the dialog needs before it starts one.
import type { Take } from "walkon-client";
import type { Range } from "../reel/range";
import { type Cut, cutAt } from "../shots/cuts";
import { castIn } from "./deeds";
import type { Size } from "./projector";

export const AUTOMATIC_ASPECT = 16 / 9;

/** A file is made in memory. */
const MAX_VIDEO_BYTES = 1.5e9;
export const MAX_SKINNED_EXTRAS = 500;
const MAX_SKINNED_SECONDS = 60_000;
export const MAX_STAND_INS = 10_000;
const MAX_STAND_IN_SECONDS = 3_000_000;

export interface Order {
  take: Take;
  title: string;
  hidden: readonly string[];
  span: Range;
  /** With none, the camera is automatic. */
  cuts: readonly Cut[];
}

export interface VideoOptions {
  /** In pixels. The other side follows from the first shot's aspect. */
  longSide: number;
  rate: number;
  hasSubtitles: boolean;
  hasSlate: boolean;
}

export interface SceneOptions {
  rate: number;
  /** How many extras get a skeleton. The cast always does. */
  skinnedExtras: number;
  hasStandIns: boolean;
}

export interface Made {
  blob: Blob;
  extension: string;
  /** What is in it, in a few words. */
  summary: string;
}

export function secondsOf({ take, span }: Pick<Order, "take" | "span">): number {
  return ((span.to - span.from) * take.sceneAt(span.from).tick_ms) / 1000;
}

/** How many frames there are at a rate, and the tick of each. */
export function framesOf(
  order: Order,
  rate: number,
): { count: number; tickOf(frame: number): number } {
  const { take, span } = order;
  const ticksPerSecond = 1000 / take.sceneAt(span.from).tick_ms;
  return {
    count: Math.max(Math.round(secondsOf(order) * rate), 1),
    tickOf: (frame) => span.from + (frame * ticksPerSecond) / rate,
  };
}

/** That of the first shot. */
export function aspectOf({ cuts, span }: Pick<Order, "cuts" | "span">): number {
  return cutAt(cuts, span.from)?.camera.aspect ?? AUTOMATIC_ASPECT;
}

/** Both sides are even, as encoders need. */
export function sizeOf(aspect: number, longSide: number): Size {
  const even = (pixels: number): number => 2 * Math.max(Math.round(pixels / 2), 1);
  return {
    width: even(longSide * Math.min(aspect, 1)),
    height: even(longSide / Math.max(aspect, 1)),
  };
}

export function checkVideoLength(seconds: number, bitsPerSecond: number): void {
  const most = (8 * MAX_VIDEO_BYTES) / bitsPerSecond;
  if (seconds > most) {
    const remedy = "Choose a shorter part, a smaller size or fewer frames a second.";
    throw new Error(`A video of this size and rate can last ${Math.floor(most)} s. ${remedy}`);
  }
}

export function checkSceneLength(order: Order, { skinnedExtras, hasStandIns }: SceneOptions): void {
  const { actor_count } = order.take.sceneAt(order.span.from);
  const skinned = Math.min(castIn(order.take.marks, order.span).size + skinnedExtras, actor_count);
  const standIns = hasStandIns ? Math.min(actor_count - skinned, MAX_STAND_INS) : 0;
  const most = Math.min(MAX_SKINNED_SECONDS / skinned, MAX_STAND_IN_SECONDS / standIns);
  if (secondsOf(order) > most) {
    const remedy = "Choose a shorter part, fewer skeletons or no stand-ins.";
    throw new Error(`A 3D scene with so many people can last ${Math.floor(most)} s. ${remedy}`);
  }
}
