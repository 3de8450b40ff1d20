// Numbers as short as an author would write them in the file.
import type { Point } from "../common/geometry";

export function rounded(number: number, digits = 2): number {
  // Adding zero gets rid of a negative one.
  return Number(number.toFixed(digits)) + 0;
}

export function tidy([x, y]: Point, digits = 2): Point {
  return [rounded(x, digits), rounded(y, digits)];
}
