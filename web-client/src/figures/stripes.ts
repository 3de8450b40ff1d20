/** A striped top. Its stripes are white, or black where it is pale. */
import type { Dye } from "./shapes";

export const STRIPED_DYES: readonly Dye[] = ["top", "forearm"];
export const STRIPES = {
  perMetre: 9,
  /** Lightness is the sum of red, green and blue, with these weights. */
  weights: [0.3, 0.6, 0.1],
  paleFrom: 0.55,
  black: 0.015,
  white: 0.85,
} as const;
