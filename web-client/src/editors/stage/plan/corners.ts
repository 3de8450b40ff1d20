// The grips on what is selected, and the shapes that they make.
import { advance, bearing, between, distance, type Point, TURN } from "../../../common/geometry";
import type { Board } from "../board";
import { extentOf, isPlaced, middleOf, type Piece, skeletonOf, withSkeleton } from "../pieces";
import { plus, sidesOf } from "../shapes";

const KNOB_PIXELS = 26;
const LEAST_SIDE_PIXELS = 30;

/** A corner, or the side that follows it. */
export interface Corner {
  ring: number;
  index: number;
}

export type Grip = { at: Point } & (
  | ({ kind: "corner" | "side" } & Corner)
  | { kind: "knob"; pivot: Point }
);

export function isClosed({ wall }: Piece): boolean {
  return wall?.isClosed ?? true;
}

export function gripsOf(board: Board, selected: readonly Piece[]): Grip[] {
  const placed = selected.filter(isPlaced);
  if (placed.length === 0 || board.get().tool !== "select") {
    return [];
  }
  const { scale } = board.lens;
  const knob = knobOf(placed, KNOB_PIXELS / scale);
  const skeleton = placed.length === 1 ? skeletonOf(placed[0]) : [];
  const grips = skeleton.flatMap((line, ring): Grip[] => [
    ...line.map((at, index) => ({ kind: "corner" as const, at, ring, index })),
    ...sidesOf(line, isClosed(placed[0])).flatMap(([a, b], index) =>
      distance(a, b) * scale < LEAST_SIDE_PIXELS
        ? []
        : { kind: "side" as const, at: between(a, b, 1 / 2), ring, index },
    ),
  ]);
  return [...grips, knob];
}

/** Ahead of one object, so that it points the way; otherwise off a corner. */
function knobOf(pieces: readonly Piece[], metres: number): Grip {
  const [{ at, heading = 0, footprint = [0, 0] }] = pieces;
  const { right, top } = extentOf(pieces);
  const knob =
    at && pieces.length === 1
      ? advance(at, (heading / 360) * TURN, footprint[0] / 2 + metres)
      : advance([right, top], TURN / 8, metres * 0.8);
  return { kind: "knob", at: knob, pivot: middleOf(pieces) };
}

function withLine(piece: Piece, ring: number, edit: (line: readonly Point[]) => Point[]): Piece {
  const skeleton = skeletonOf(piece);
  return withSkeleton(piece, skeleton.with(ring, edit(skeleton[ring])));
}

export function withCornerAt(piece: Piece, { ring, index }: Corner, at: Point): Piece {
  return withLine(piece, ring, (line) => line.with(index, at));
}

/** By default, halfway along the side. */
export function withCornerAfter(piece: Piece, { ring, index }: Corner, at?: Point): Piece {
  return withLine(piece, ring, (line) =>
    line.toSpliced(
      index + 1,
      0,
      at ?? between(line[index], line[(index + 1) % line.length], 1 / 2),
    ),
  );
}

export function canSpareCorner(piece: Piece, ring: number): boolean {
  return skeletonOf(piece)[ring].length > (isClosed(piece) ? 3 : 2);
}

export function withoutCorner(piece: Piece, { ring, index }: Corner): Piece {
  return withLine(piece, ring, (line) => line.toSpliced(index, 1));
}

/** The side keeps its direction, so that a rectangle stays one. */
export function withSideThrough(piece: Piece, { ring, index }: Corner, point: Point): Piece {
  return withLine(piece, ring, (line) => {
    const next = (index + 1) % line.length;
    const outward = bearing(line[index], line[next]) + TURN / 4;
    const metres = distance(line[index], point) * Math.cos(bearing(line[index], point) - outward);
    const by = advance([0, 0], outward, metres);
    return line.with(index, plus(line[index], by)).with(next, plus(line[next], by));
  });
}
