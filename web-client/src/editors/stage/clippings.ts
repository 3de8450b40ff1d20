// Copying and pasting any number of pieces as one edit.
import type { Point } from "../../common/geometry";
import { keep, recall } from "../../common/shelf";
import { create, set } from "../../editing/changes";
import type { Draft } from "../../editing/draft";
import type { CrowdEntry, ObjectEntry } from "../../editing/format";
import { type Path, pointerOf } from "../../editing/json";
import { belongingsOf } from "./belongings";
import type { Board } from "./board";
import { changesToPiece, isPlaced, middleOf, type Piece, shifted } from "./pieces";
import { onGrid } from "./plan/snapping";
import { minus } from "./shapes";

const SHELF = "stage clipping";
const ASIDE: Point = [1, -1];

/** A piece, with its entry. */
interface Clipping extends Piece {
  entry: Partial<ObjectEntry & CrowdEntry>;
}

function clip(board: Board): Clipping[] {
  const pieces = new Set(board.selected.flatMap((piece) => [piece, ...belongingsOf(board, piece)]));
  return [...pieces].map((piece) => {
    const entry = board.studio.draft.read<Clipping["entry"]>(piece.path) ?? {};
    // An entry that changes one of a family stands alone once it is copied.
    const { world } = board.studio.session.get();
    const member = world?.objectNamed(piece.name);
    const needsType = piece.path[0] === "objects" && !entry.type;
    return { ...piece, entry: needsType ? { type: member?.type, ...entry } : entry };
  });
}

/** It can be pasted into another world too. */
export function copy(board: Board): void {
  const clippings = clip(board);
  if (clippings.length > 0 && !keep("localStorage", SHELF, clippings)) {
    board.studio.session.complain("This browser has no room to keep the copy.");
  }
}

export function paste(board: Board, at = board.get().cursor): void {
  const clippings = recall<Clipping[]>("localStorage", SHELF, []);
  const placed = clippings.filter(isPlaced);
  const hasAim = at && placed.length > 0;
  lay(board, clippings, hasAim ? minus(at, onGrid(board, middleOf(placed))) : ASIDE);
}

export function duplicate(board: Board): void {
  lay(board, clip(board), ASIDE);
}

function lay(board: Board, clippings: readonly Clipping[], by: Point): void {
  const { draft } = board.studio;
  const paths = freshPaths(draft, clippings);
  const zoneFor = (zone: string): Path[number] =>
    paths.get(pointerOf(["zones", zone]))?.at(-1) ?? zone;
  const changes = clippings.flatMap((clipping) => {
    const { entry, kind, pointer } = clipping;
    const path = paths.get(pointer) ?? [];
    const copied = { ...clipping, home: pointerOf(path) };
    const links = (["in", "zone"] as const).flatMap((key) =>
      entry[key] ? set([...path, key], zoneFor(entry[key])) : [],
    );
    const moves = kind === "crowd" ? [] : changesToPiece(copied, shifted(copied, by));
    return [create(path, entry), ...links, ...moves];
  });
  void draft.edit(...changes);
  const shown = clippings.filter((clipping) => isPlaced(clipping) && !clipping.isCovered);
  const chief = shown.length > 0 ? shown : clippings;
  board.select(chief.map(({ pointer }) => ({ path: paths.get(pointer) ?? [] })));
}

/** By the pointer of the original. */
function freshPaths(draft: Draft, pieces: readonly Piece[]): Map<string, Path> {
  // A name that has been tried is taken, by now if not before; and this is quick to ask.
  const tried = new Set<string>();
  const isTaken = (name: string): boolean => tried.size === tried.add(name).size;
  return new Map(
    pieces.map(({ path, pointer, name }) => {
      const parent = path.slice(0, -1);
      const fresh = draft.freshName(parent, name, isTaken);
      return [pointer, [...parent, fresh]];
    }),
  );
}
