// Two authors who are apart may give one name to two new things. The later takes another.

import type { Operation } from "walkon-client";
import type { Change } from "./changes";
import { freshName } from "./format";
import { isRecord, isWithin, type Path, pathOf, pointerOf, valueAt } from "./json";
import { foresee, type Letter } from "./outbox";

/** By the key that holds a kind of entry, the keys under which its name is a reference to it. */
const REFERRERS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ["arcs", []],
  ["steps", ["after", "ends_with"]],
  ["obstacles", []],
  ["zones", ["in", "zone"]],
  ["objects", ["cast", "relations"]],
  ["crowds", ["cast"]],
  ["events", ["event", "routine"]],
]);

/** The letters themselves, unless one that is unsent creates what the document has by now. */
export function avoidNamesakes(document: unknown, letters: readonly Letter[]): readonly Letter[] {
  let root = document;
  for (const [index, letter] of letters.entries()) {
    const clash = letter.request
      ? undefined
      : letter.intent?.changes.find(
          ({ kind, path }) =>
            kind === "create" &&
            REFERRERS.has(path.at(-2)) &&
            valueAt(root, path) !== undefined &&
            !isCleared(letter, path),
        );
    if (clash) {
      const parent = clash.path.slice(0, -1);
      const end = foresee(document, letters);
      const isTaken = (name: string): boolean =>
        [root, end].some((each) => valueAt(each, [...parent, name]) !== undefined);
      const name = freshName(String(clash.path.at(-1)), isTaken);
      const renamed = letters.map((each, at) =>
        at < index ? each : rename(each, clash.path, name),
      );
      return avoidNamesakes(document, renamed);
    }
    root = foresee(root, [letter]);
  }
  return letters;
}

function isCleared({ intent }: Letter, path: Path): boolean {
  const removals = intent?.changes.filter(({ kind }) => kind === "remove") ?? [];
  return removals.some((removal) => isWithin(pointerOf(path), pointerOf(removal.path)));
}

function rename(letter: Letter, entry: Path, name: string): Letter {
  if (!letter.intent) {
    return letter;
  }
  const keys = REFERRERS.get(entry.at(-2)) ?? [];
  const scope = pointerOf(entry.slice(0, -2));
  const follow = (path: Path): Path =>
    isWithin(pointerOf(path), pointerOf(entry)) ? path.with(entry.length - 1, name) : path;
  const retell = (value: unknown, path: Path): unknown => {
    if (Array.isArray(value)) {
      return value.map((item) => retell(item, path));
    }
    if (isRecord(value)) {
      const pairs = Object.entries(value).map(([key, item]) => [key, retell(item, [...path, key])]);
      return Object.fromEntries(pairs);
    }
    const holders = path.filter((step) => !/^(\d+|-)$/.test(String(step))).slice(-2);
    const isReference =
      isWithin(pointerOf(path), scope) && holders.some((key) => keys.includes(String(key)));
    return isReference && value === entry.at(-1) ? name : value;
  };
  const change = (each: Change): Change => ({
    ...each,
    path: follow(each.path),
    ...("from" in each && { from: follow(each.from) }),
    ...("value" in each && { value: retell(each.value, each.path) }),
  });
  const operation = (each: Operation): Operation => ({
    ...each,
    path: pointerOf(follow(pathOf(each.path))),
    ...("value" in each && { value: retell(each.value, pathOf(each.path)) }),
  });
  const { changes, entries, guard } = letter.intent;
  const guarded =
    "base" in guard
      ? { ...guard, patch: guard.patch.map(operation) }
      : { tests: guard.tests.map(operation) };
  return {
    ...letter,
    intent: { changes: changes.map(change), entries: entries.map(follow), guard: guarded },
  };
}
