// Deleting any number of pieces as one edit.

import { type Change, remove } from "../../editing/changes";
import type { Draft } from "../../editing/draft";
import { entriesOf, type WorldFile } from "../../editing/format";
import { isWithin, pathOf } from "../../editing/json";
import { belongingsOf } from "./belongings";
import type { Board } from "./board";
import { familyOf, type Piece } from "./pieces";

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
