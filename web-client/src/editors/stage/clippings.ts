// Copying, pasting and deleting, of any number of pieces as one edit.
import type { Point } from "../../common/geometry";
import { keep, recall } from "../../common/shelf";
import { type Change, create, remove, set } from "../../editing/changes";
import type { Draft } from "../../editing/draft";
import { type CrowdEntry, entriesOf, type ObjectEntry, type WorldFile } from "../../editing/format";
import { isWithin, type Path, pathOf, pointerOf } from "../../editing/json";
import type { Board } from "./board";
import { changesBetween, familyOf, isPlaced, middleOf, type Piece, shifted } from "./pieces";
import { onGrid } from "./plan/snapping";
import { minus } from "./shapes";

const SHELF = "stage clipping";
const ASIDE: Point = [1, -1];

/** A piece, with its entry. */
interface Clipping extends Piece {
  entry: Partial<ObjectEntry & CrowdEntry>;
}

/** The families that start in a zone. */
export function peopleIn(board: Board, zone: string): Piece[] {
  return board.get().pieces.filter(({ kind, path }) => {
    const entry = kind === "actor" ? board.studio.draft.read<ObjectEntry>(path) : undefined;
    return entry?.in === zone && !entry.at && typeof entry.count === "number";
  });
}

/** What goes wherever a crowd does: its zone and its people. */
function belongingsOf(board: Board, { kind, home }: Piece): Piece[] {
  const zone = board.get().pieces.filter(({ pointer }) => kind === "crowd" && pointer === home);
  return zone.flatMap((piece) => [piece, ...peopleIn(board, piece.name)]);
}

function clip(board: Board): Clipping[] {
  const pieces = new Set(board.selected.flatMap((piece) => [piece, ...belongingsOf(board, piece)]));
  return [...pieces].map((piece) => {
    const entry = board.studio.draft.read<Clipping["entry"]>(piece.path) ?? {};
    // An entry that changes one of a family stands alone once it is copied.
    const { world } = board.studio.session.get();
    const member = world?.scene.objects[world.idOf(piece.name) ?? -1];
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
    const moves = kind === "crowd" ? [] : changesBetween(copied, shifted(copied, by));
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

/** With a crowd go its zone and its people, unless the zone serves something else. */
export async function discard(board: Board): Promise<void> {
  const { draft, bench } = board.studio;
  const { selected } = board;
  const doomed = new Set(selected);
  for (const crowd of selected.filter(({ kind }) => kind === "crowd")) {
    const belongings = belongingsOf(board, crowd);
    const isDoomed = (use: string): boolean =>
      [...selected, ...belongings].some(({ pointer }) => isWithin(use, pointer));
    const isSpare = !belongings[0]?.color && (await draft.uses(pathOf(crowd.home))).every(isDoomed);
    for (const piece of isSpare ? belongings : []) {
      doomed.add(piece);
    }
  }
  board.surface?.focus();
  const refusal = await draft.edit(...removals(draft, [...doomed]));
  const isStillSelected = bench.get().selection.some((at) => at === selected[0]?.pointer);
  if (!refusal && isStillSelected) {
    bench.select();
  }
}

/** An object takes its relations with it, and a family the entries of its members. */
function removals(draft: Draft, pieces: readonly Piece[]): Change[] {
  const { objects, relations } = draft.get().document as WorldFile;
  const names = new Set(pieces.filter(({ path }) => path[0] === "objects").map(({ name }) => name));
  const families = new Set([...names].filter((name) => typeof objects?.[name]?.count === "number"));
  const isMember = (name: string): boolean =>
    familyOf(name) !== name && families.has(familyOf(name));
  const isGone = (name: string): boolean => names.has(name) || isMember(name);
  return [
    ...pieces.map(({ path }) => remove(path)),
    ...entriesOf(objects).flatMap(([name]) => (isMember(name) ? remove(["objects", name]) : [])),
    ...entriesOf(relations).flatMap(([name, pairs]) =>
      pairs
        .flatMap((pair, at) => (pair.some(isGone) ? remove(["relations", name, at]) : []))
        .toReversed(),
    ),
  ];
}
