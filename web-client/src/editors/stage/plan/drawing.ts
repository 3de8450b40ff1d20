// Putting down the points of a shape, by pointer or by keyboard.
import { boundsOf, type Point, type Ring } from "../../../common/geometry";
import { isSame } from "../../../editing/json";
import type { Board, Pen, Tool } from "../board";
import { makeShape } from "../making";
import { ringOf } from "../shapes";

export function isPen(tool: Tool): tool is Pen {
  return tool !== "select" && tool !== "measure" && tool !== "slide";
}

/** The first point again closes the shape, and the last one again ends it. */
export function putPoint(board: Board, point: Point): void {
  const { tool, points } = board.get();
  if (isSame(point, points.at(-1))) {
    finishShape(board);
  } else if (points.length > 2 && isSame(point, points[0])) {
    finishShape(board, true);
  } else if (tool === "measure" && points.length === 1) {
    board.take("select");
    board.set({ measured: [points[0], point] });
  } else {
    board.set({ points: [...points, point] });
  }
}

/** Two points of anything but a wall are the opposite corners of a rectangle. */
export function finishShape(board: Board, isClosed = false): void {
  const { tool, points } = board.get();
  const line = tool !== "wall" && points.length === 2 ? boxOf(points) : points;
  if (isPen(tool) && points.length > 1 && makeShape(board, tool, line, isClosed)) {
    board.take("select");
  }
}

export function boxOf(points: Ring): Ring {
  return ringOf(boundsOf(points));
}
