// Edges run through the gaps between the cards, so that none is hidden.
import type { Point } from "../../common/geometry";
import { type Box, COLUMN_GAP, type Layout, LINE_GAP } from "./layout";
import type { Tie } from "./order";

// All in pixels.
const CORNER = 6;
const ASIDE = 4;
/** Termination edges run level with the cards' titles. */
const TITLE_MIDDLE = 16;

export function areNeighbours(one: Box, other: Box): boolean {
  return one.line === other.line && Math.abs(one.column - other.column) === 1;
}

/** The corners of an edge from the awaited step to the one that waits. */
export function routeOf({ boxes }: Layout, kind: Tie["kind"], from: Box, to: Box): Point[] {
  return kind === "after" ? downwards([...boxes.values()], from, to) : sideways(from, to);
}

function sideOf({ x, width }: Box, isRight: boolean): number {
  return isRight ? x + width : x;
}

function gutterOf(box: Box, isRight: boolean): number {
  return sideOf(box, isRight) + (isRight ? COLUMN_GAP : -COLUMN_GAP) / 2;
}

function downwards(boxes: readonly Box[], from: Box, to: Box): Point[] {
  const start: Point = [from.x + from.width / 2, from.y + from.height];
  const end: Point = [to.x + to.width / 2, to.y];
  // Edges from neighbouring steps keep apart.
  const shift = from.column % 2 === 0 ? 0 : -ASIDE;
  const above = to.y - LINE_GAP / 2 + shift;
  const below = from.floor + LINE_GAP / 2 + shift;
  const isBarred = boxes.some(
    ({ line, column }) => column === from.column && line > from.line && line < to.line,
  );
  const lane = isBarred ? gutterOf(from, to.column >= from.column) : start[0];
  const detour: Point[] = isBarred
    ? [
        [start[0], below],
        [lane, below],
      ]
    : [];
  return [start, ...detour, [lane, above], [end[0], above], end];
}

function sideways(from: Box, to: Box): Point[] {
  const leavesRight = to.column >= from.column;
  const entersRight = to.column <= from.column;
  const start: Point = [sideOf(from, leavesRight), from.y + TITLE_MIDDLE];
  const end: Point = [sideOf(to, entersRight), to.y + TITLE_MIDDLE];
  const [out, back] = [gutterOf(from, leavesRight), gutterOf(to, entersRight)];
  const above = to.y - LINE_GAP / 2 + ASIDE;
  const detour: Point[] =
    out === back
      ? []
      : [
          [out, above],
          [back, above],
        ];
  return [start, [out, start[1]], ...detour, [back, end[1]], end];
}

/** An SVG path through the points, with its corners rounded. */
export function pathThrough(corners: readonly Point[]): string {
  const towards = ([x, y]: Point, [toX, toY]: Point): Point => {
    const share = Math.min(CORNER / (Math.hypot(toX - x, toY - y) || 1), 0.5);
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const bends = corners
    .slice(1, -1)
    .map((at, index) => `L${towards(at, corners[index])}Q${at} ${towards(at, corners[index + 2])}`);
  return `M${corners[0]}${bends.join("")}L${corners.at(-1)}`;
}
