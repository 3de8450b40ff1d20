// Where a point lands, and what it lands on.
import { MathUtils } from "three";
import {
  advance,
  bearing,
  boundsOf,
  contains,
  distance,
  edgesOf,
  overlap,
  type Point,
  squareAround,
  TURN,
} from "../../../common/geometry";
import { cheapest } from "../../../common/lists";
import { tidy } from "../../../editing/rounding";
import type { Board } from "../board";
import { coverOf, isArea, type Piece, skeletonOf } from "../pieces";
import { areaWithin, nearestOn } from "../shapes";
import { stepOf } from "./lens";

const REACH_PIXELS = 7;
export const BODY_METRES = 0.3;
const GRID_PIXELS = 5;
const BEARINGS = 8;

export interface Modifiers {
  altKey: boolean;
  shiftKey: boolean;
}

export function gridStep(board: Board): number {
  return stepOf(board.lens, GRID_PIXELS);
}

function onGround(board: Board, [x, y]: Point): Point {
  const [width, depth] = board.get().ground;
  return tidy([MathUtils.clamp(x, 0, width), MathUtils.clamp(y, 0, depth)]);
}

export function onGrid(board: Board, [x, y]: Point): Point {
  const step = gridStep(board);
  return onGround(board, [Math.round(x / step) * step, Math.round(y / step) * step]);
}

/**
 * To a corner nearby, or else to the grid. Alt does the opposite of the Snap button, and Shift
 * keeps the line from a point level, upright or diagonal.
 */
export function snapped(board: Board, point: Point, keys: Modifiers, from?: Point): Point {
  const { pieces, snaps } = board.get();
  const aim = keys.shiftKey && from ? squared(from, point) : point;
  if (snaps === keys.altKey) {
    return onGround(board, aim);
  }
  const moving = new Set(
    board.get().tool === "select" ? board.selected.map(({ home }) => home) : [],
  );
  const corners = pieces
    .filter(({ home }) => !moving.has(home))
    .flatMap(skeletonOf)
    .flat()
    .filter((corner) => isNear(board, corner, aim));
  return corners.length > 0
    ? cheapest(corners, (corner) => distance(corner, aim))
    : onGrid(board, aim);
}

function squared(from: Point, to: Point): Point {
  const radians = (Math.round((bearing(from, to) / TURN) * BEARINGS) * TURN) / BEARINGS;
  return advance(from, radians, distance(from, to) * Math.cos(bearing(from, to) - radians));
}

export function isNear(board: Board, a: Point, b: Point): boolean {
  return distance(a, b) * board.lens.scale <= REACH_PIXELS;
}

export function isOnEdge(board: Board, piece: Piece, point: Point): boolean {
  return coverOf(piece)
    .flatMap(edgesOf)
    .some((edge) => isNear(board, nearestOn(edge, point), point));
}

/** The nearest object, or else the smallest obstacle, or else the smallest area. */
export function pieceUnder(board: Board, point: Point): Piece | undefined {
  const around = squareAround(point, BODY_METRES + REACH_PIXELS / board.lens.scale);
  const hits = board.get().pieces.filter((piece) => {
    const cover = coverOf(piece);
    return (
      !piece.isCovered &&
      overlap(boundsOf(cover.flat()), around) &&
      (cover[0].length === 1 || contains(cover, point) || isOnEdge(board, piece, point))
    );
  });
  const objects = hits.filter(({ at }) => at);
  if (objects.length > 0) {
    return cheapest(objects, ({ at = point }) => distance(at, point));
  }
  const obstacles = hits.filter((piece) => !isArea(piece) && contains(piece.region, point));
  return cheapest(obstacles.length > 0 ? obstacles : hits, ({ region }) => areaWithin(region));
}
