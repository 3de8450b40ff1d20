// The keys of the Stage tab, wherever no field has the focus.
import type { KeyboardEvent } from "react";
import { boundsOf, type Point } from "../../common/geometry";
import type { Board, Tool } from "./board";
import { copy, duplicate, paste } from "./clippings";
import { discard } from "./deleting";
import { isPlaced, type Piece, shifted, turnedBy } from "./pieces";
import { finishShape, putPoint } from "./plan/drawing";
import { TURN_DEGREES } from "./plan/gestures";
import { gridStep, onGrid } from "./plan/snapping";
import { plus } from "./shapes";

export const TOOL_KEYS = { select: "V", building: "B", wall: "W", zone: "Z", crowd: "C" };
const SHIFT_STEPS = 10;
const PAN_PIXELS = 40;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

type Actions = Readonly<Record<string, (() => unknown) | undefined>>;

export function pressKey(board: Board, event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.altKey || target.matches("input, select, textarea")) {
    return;
  }
  const isCommand = event.ctrlKey || event.metaKey;
  const own = target === board.surface ? onPlan(board, event.shiftKey) : {};
  const actions = isCommand ? commands(board) : { ...anywhere(board, event.shiftKey), ...own };
  const action = actions[event.key.length === 1 ? event.key.toUpperCase() : event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

/** However long a key is held, it is one edit. */
export function releaseKey(board: Board, { key }: KeyboardEvent): void {
  if (key in ARROWS || key.toUpperCase() === "R") {
    void board.commit();
  }
}

function commands(board: Board): Actions {
  return {
    A: () => board.select(board.get().pieces.filter((each) => isPlaced(each) && !each.isCovered)),
    C: () => copy(board),
    X() {
      copy(board);
      return discard(board);
    },
    V: () => paste(board),
    D: () => duplicate(board),
  };
}

function anywhere(board: Board, isShifted: boolean): Actions {
  const tools = Object.entries(TOOL_KEYS).map(([tool, key]) => [
    key,
    () => board.take(tool as Tool),
  ]);
  return {
    ...Object.fromEntries(tools),
    R: () => board.set({ altered: turnedBy(inHand(board), TURN_DEGREES * (isShifted ? -1 : 1)) }),
    F: () => board.frameOn(board.selected),
    0: () => board.frameOn([]),
    "+": () => board.zoom(1),
    "=": () => board.zoom(1),
    "-": () => board.zoom(-1),
    Delete: () => discard(board),
    Escape: () => (board.get().tool === "select" ? board.select([]) : board.take("select")),
  };
}

function onPlan(board: Board, isShifted: boolean): Actions {
  const { tool, points, cursor } = board.get();
  const steps = isShifted ? SHIFT_STEPS : 1;
  const arrows = Object.entries(ARROWS).map(([key, [x, y]]) => [
    key,
    () => push(board, [x * steps, y * steps]),
  ]);
  const pen = {
    " ": () => putPoint(board, cursor ?? onGrid(board, board.lens.centre)),
    Enter: () => finishShape(board),
    Backspace: () => board.set({ points: points.slice(0, -1) }),
  };
  return {
    ...Object.fromEntries(arrows),
    ...(tool === "select" ? { Backspace: () => discard(board) } : pen),
  };
}

/** The pen if one is in hand, or else what is selected, or else the plan itself. */
function push(board: Board, [x, y]: Point): void {
  const { tool, cursor } = board.get();
  const { centre, scale } = board.lens;
  const pieces = inHand(board);
  const by = (metres: number): Point => [x * metres, y * metres];
  if (tool !== "select") {
    const next = onGrid(board, plus(cursor ?? centre, by(gridStep(board))));
    board.set({ cursor: next });
    board.keepInSight(boundsOf([next]));
  } else if (pieces.length > 0) {
    board.set({ altered: pieces.map((piece) => shifted(piece, by(gridStep(board)))) });
  } else {
    board.set({ focus: { centre: plus(centre, by(PAN_PIXELS / scale)), scale } });
  }
}

function inHand(board: Board): readonly Piece[] {
  const { altered } = board.get();
  return altered.length > 0 ? altered : board.selected.filter(isPlaced);
}
