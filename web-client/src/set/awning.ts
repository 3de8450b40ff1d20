import type { Point } from "../common/geometry";
import { spread } from "./kit";
import { PALETTE } from "./looks";
import type { Job } from "./site";

const STRIPE_METRES = 0.29;
const SKETCHED_STRIPES = 3;
const VALANCE_METRES = 0.17;

/** Striped canvas over a profile of [ahead, height] pairs, with a scalloped hem at its far end. */
export function buildAwning(
  { site, kit }: Job,
  color: string,
  y: number,
  width: number,
  [[highX, highZ], [lowX, lowZ]]: readonly [Point, Point],
): void {
  const stripes = site.isDetailed ? Math.floor(width / STRIPE_METRES) | 1 : SKETCHED_STRIPES;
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
    if (!site.isDetailed) {
      continue;
    }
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
