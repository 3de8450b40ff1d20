import type { Point } from "../common/geometry";
import { type Kit, spread } from "./kit";
import { PALETTE } from "./looks";

const STRIPE_METRES = 0.29;
const VALANCE_METRES = 0.17;

/** Striped canvas over a profile of [ahead, height] pairs, with a scalloped hem at its far end. */
export function buildAwning(
  kit: Kit,
  color: string,
  y: number,
  width: number,
  [[highX, highZ], [lowX, lowZ]]: readonly [Point, Point],
): void {
  const stripes = Math.floor(width / STRIPE_METRES) | 1;
  const half = width / stripes / 2;
  for (const [stripe, along] of spread(stripes, width).entries()) {
    const paint = stripe % 2 === 0 ? color : PALETTE.canvas;
    const middle = y + along;
    kit.sheet(paint, [
      [highX, middle - half, highZ],
      [lowX, middle - half, lowZ],
      [lowX, middle + half, lowZ],
      [highX, middle + half, highZ],
    ]);
    kit.sheet(paint, [
      [lowX, middle - half, lowZ],
      [lowX, middle - half, lowZ - VALANCE_METRES * 0.65],
      [lowX, middle - half / 2, lowZ - VALANCE_METRES],
      [lowX, middle + half / 2, lowZ - VALANCE_METRES],
      [lowX, middle + half, lowZ - VALANCE_METRES * 0.65],
      [lowX, middle + half, lowZ],
    ]);
  }
}
