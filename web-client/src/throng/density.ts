import type { Density } from "walkon-client";
import { type Bounds, snap } from "../common/geometry";

/** Visits the squares of the grid that reach into some bounds, which must lie on the ground. */
export function eachSquare(
  { cell_m, columns }: Density,
  bounds: Bounds,
  visit: (square: number, west: number, south: number) => void,
): void {
  const { left, right, bottom, top } = snap(bounds, cell_m);
  for (let south = bottom; south < top; south += cell_m) {
    for (let west = left; west < right; west += cell_m) {
      visit((south * columns + west) / cell_m, west, south);
    }
  }
}

export function countWithin(density: Density, bounds: Bounds): number {
  let total = 0;
  eachSquare(density, bounds, (square) => {
    total += density.counts[square];
  });
  return total;
}
