// What a press on the plan turns into.
import { MathUtils } from "three";
import { bearing, boundsOf, contains, distance, type Point } from "../../../common/geometry";
import { cheapest } from "../../../common/lists";
import { set } from "../../../editing/changes";
import { tidy } from "../../../editing/rounding";
import type { Board } from "../board";
import { coverOf, isArea, isPlaced, type Piece, rotated, shifted, skeletonOf } from "../pieces";
import { minus, nearestOn, plus, sidesOf } from "../shapes";
import { TRACING } from "../tracing";
import {
  canSpareCorner,
  type Grip,
  gripsOf,
  isClosed,
  withCornerAfter,
  withCornerAt,
  withoutCorner,
  withSideThrough,
} from "./corners";
import { boxOf, finishShape, putPoint } from "./drawing";
import { isNear, isOnEdge, type Modifiers, pieceUnder, snapped } from "./snapping";

export const TURN_DEGREES = 15;

/** Either it is dragged and then dropped, or it is a click. */
export interface Gesture {
  drag?(point: Point, keys: Modifiers): void;
  drop?(): void;
  click?(): void;
}

export function gestureAt(board: Board, point: Point, keys: Modifiers): Gesture {
  const { tool } = board.get();
  if (tool !== "select") {
    return tool === "slide" ? slide(board, point) : draw(board, aimAt(board, point, keys));
  }
  const grip = gripUnder(board, point);
  if (grip) {
    return pull(board, grip);
  }
  const piece = pieceUnder(board, point);
  const click = (): void =>
    keys.shiftKey ? piece && board.toggle(piece) : board.select(piece ? [piece] : []);
  // Areas lie under everything, so a drag inside one would otherwise never be a marquee.
  const isHeld =
    piece && (!isArea(piece) || board.selected.includes(piece) || isOnEdge(board, piece, point));
  return { click, ...(isHeld ? carry(board, piece, point) : sweep(board, point, keys)) };
}

export function gripUnder(board: Board, point: Point): Grip | undefined {
  return gripsOf(board, board.selected).find(({ at }) => isNear(board, at, point));
}

/** Where the tool in hand would put a point. The ends of its line draw it, to finish the shape. */
export function aimAt(board: Board, point: Point, keys: Modifiers): Point {
  const { tool, points } = board.get();
  const end = [...points.slice(-1), ...points.slice(0, 1)].find((at) => isNear(board, at, point));
  return end ?? (tool === "measure" ? tidy(point, 3) : snapped(board, point, keys, points.at(-1)));
}

export function pan(board: Board, grabbed: Point): Gesture {
  return {
    drag(point) {
      const { centre, scale } = board.lens;
      board.set({ focus: { centre: plus(centre, minus(grabbed, point)), scale } });
    },
  };
}

/** A drag makes the whole shape, unless clicks have begun it. */
function draw(board: Board, start: Point): Gesture {
  const { tool, points } = board.get();
  const isBegun = points.length > 0;
  const isBoxing = tool !== "wall" && tool !== "measure";
  return {
    click: () => putPoint(board, start),
    drag: () => isBegun || board.set({ points: [start], isBoxing }),
    drop() {
      putPoint(board, board.get().cursor ?? start);
      if (!isBegun) {
        finishShape(board);
        board.take(board.get().tool);
      }
    },
  };
}

function carry(board: Board, piece: Piece, start: Point): Gesture {
  const anchor = piece.at ?? cheapest(skeletonOf(piece).flat(), (each) => distance(each, start));
  return {
    drag(point, keys) {
      if (!board.selected.some(({ pointer }) => pointer === piece.pointer)) {
        board.select([piece]);
      }
      const by = minus(snapped(board, plus(anchor, minus(point, start)), keys, anchor), anchor);
      board.set({ altered: board.selected.filter(isPlaced).map((each) => shifted(each, by)) });
    },
    drop: () => board.commit(),
  };
}

/** Selects what lies wholly inside. */
function sweep(board: Board, start: Point, { shiftKey }: Modifiers): Gesture {
  let end = start;
  return {
    drag(point) {
      end = point;
      board.set({ marquee: boundsOf([start, end]) });
    },
    drop() {
      const box = [boxOf([start, end])];
      const isInside = (piece: Piece): boolean =>
        (piece.at ? [piece.at] : coverOf(piece)[0]).every((corner) => contains(box, corner));
      const found = board.get().pieces.filter((each) => isPlaced(each) && !each.isCovered);
      board.select([...new Set([...(shiftKey ? board.selected : []), ...found.filter(isInside)])]);
      board.set({ marquee: null });
    },
  };
}

function pull(board: Board, grip: Grip): Gesture {
  const pieces = board.selected.filter(isPlaced);
  const alter = (point: Point, keys: Modifiers): Piece[] => {
    if (grip.kind !== "knob") {
      const reshape = grip.kind === "corner" ? withCornerAt : withSideThrough;
      return [reshape(pieces[0], grip, snapped(board, point, keys, grip.at))];
    }
    const step = board.get().snaps === keys.altKey ? 1 : TURN_DEGREES;
    const swept = MathUtils.radToDeg(bearing(grip.pivot, point) - bearing(grip.pivot, grip.at));
    const own = pieces.length === 1 ? (pieces[0].heading ?? 0) : 0;
    const degrees = Math.round((own + swept) / step) * step - own;
    return pieces.map((piece) => rotated(piece, grip.pivot, degrees));
  };
  return {
    drag: (point, keys) => board.set({ altered: alter(point, keys) }),
    drop: () => board.commit(),
  };
}

function slide(board: Board, start: Point): Gesture {
  const { draft } = board.studio;
  const path = [...TRACING, "at"];
  const corner = draft.read<Point>(path) ?? [0, 0];
  return {
    drag: (point) => board.set({ slidTo: tidy(plus(corner, minus(point, start))) }),
    drop() {
      void draft.edit(set(path, board.get().slidTo));
      board.set({ slidTo: null, tool: "select" });
    },
  };
}

/** On the one selected shape: takes away the corner there, or makes one on the side there. */
export function toggleCorner(board: Board, point: Point): void {
  const [piece, ...others] = board.selected;
  const grip = gripUnder(board, point);
  if (!piece || others.length > 0) {
    return;
  }
  if (grip?.kind === "corner") {
    void board.commit(canSpareCorner(piece, grip.ring) ? [withoutCorner(piece, grip)] : []);
    return;
  }
  const side = skeletonOf(piece)
    .flatMap((line, ring) =>
      sidesOf(line, isClosed(piece)).map((ends, index) => ({
        ring,
        index,
        at: nearestOn(ends, point),
      })),
    )
    .find(({ at }) => isNear(board, at, point));
  void board.commit(side ? [withCornerAfter(piece, side, side.at)] : []);
}
