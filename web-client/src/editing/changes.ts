// What an author means. It becomes a patch only when it is sent, so that it fits the world as
// colleagues have left it by then.
import type { Operation } from "walkon-client";
import { applyPatch, isRecord, isSame, type Path, pointerOf, valueAt } from "./json";

export type Change =
  | { kind: "set" | "create" | "insert"; path: Path; value: unknown }
  | { kind: "remove"; path: Path }
  | { kind: "move"; path: Path; from: Path };

/** Missing parents are made. Undefined removes. */
export function set(path: Path, value: unknown): Change {
  return value === undefined ? remove(path) : { kind: "set", path, value };
}

/** As `set`, but refused if a colleague has taken the name meanwhile. */
export function create(path: Path, value: unknown): Change {
  return { kind: "create", path, value };
}

export function remove(path: Path): Change {
  return { kind: "remove", path };
}

/** Into a list that may be absent, or written as its one item. By default, at the end. */
export function insert(list: Path, value: unknown, index: number | "-" = "-"): Change {
  return { kind: "insert", path: [...list, index], value };
}

/** As in JSON Patch, `path` is read once `from` has been taken out. */
export function move(from: Path, path: Path): Change {
  return { kind: "move", from, path };
}

/** The patch, and the document that it leaves. Throws if the changes no longer fit. */
export function compile<Root>(root: Root, changes: readonly Change[]): [Operation[], Root] {
  const patch: Operation[] = [];
  const copies = new Set<unknown>();
  let result = root;
  for (const change of changes) {
    const operations = operationsOf(result, change);
    result = applyPatch(result, operations, copies);
    patch.push(...operations);
  }
  return [patch, result];
}

function operationsOf(root: unknown, change: Change): Operation[] {
  const { path } = change;
  const old = valueAt(root, path);
  switch (change.kind) {
    case "remove":
      return old === undefined ? [] : [{ op: "remove", path: pointerOf(path) }];
    case "move":
      return [{ op: "move", from: pointerOf(change.from), path: pointerOf(path) }];
    case "insert":
      return insertion(root, path, change.value);
    case "create":
      if (old !== undefined) {
        throw new RangeError(`the name ${path.at(-1)} is taken`);
      }
      return assignment(root, path, change.value);
    case "set":
      return isSame(old, change.value) ? [] : assignment(root, path, change.value);
  }
}

function assignment(root: unknown, path: Path, value: unknown): Operation[] {
  const op = valueAt(root, path) === undefined ? "add" : "replace";
  return [...provision(root, path.slice(0, -1), {}), { op, path: pointerOf(path), value }];
}

/** Makes a record or a list that is missing, unless a colleague has done so first. */
function provision(root: unknown, path: Path, empty: object): Operation[] {
  if (valueAt(root, path) !== undefined) {
    return [];
  }
  const making: Operation = { op: "add", path: pointerOf(path), value: empty, if_absent: true };
  return [...provision(root, path.slice(0, -1), {}), making];
}

function insertion(root: unknown, path: Path, value: unknown): Operation[] {
  const list = path.slice(0, -1);
  const old = valueAt(root, list);
  const isLone = old !== undefined && !Array.isArray(old);
  const listing = isLone
    ? assignment(root, list, [structuredClone(old)])
    : provision(root, list, []);
  return [...listing, { op: "add", path: pointerOf(path), value }];
}

export function pathsOf(changes: readonly Change[]): Path[] {
  return changes.flatMap((change) =>
    "from" in change ? [change.from, change.path] : [change.path],
  );
}

/** The outermost lists that the changes reach into by index. */
export function listsIndexed(root: unknown, changes: readonly Change[]): Path[] {
  return pathsOf(changes).flatMap((path) => {
    const depth = path.findIndex((_, at) => Array.isArray(valueAt(root, path.slice(0, at))));
    return depth < 0 || path[depth] === "-" ? [] : [path.slice(0, depth)];
  });
}

/** The entry, such as an object, an obstacle or a step, that a path leads into. */
export function entryAround(path: Path): Path {
  const isNested = ["steps", "affordances"].includes(String(path[2])) && path.length > 3;
  return path.slice(0, isNested ? 4 : path[0] === "ground" && path[1] === "obstacles" ? 3 : 2);
}

/** The entries that the changes reach into, and which must still be there to be changed. */
export function entriesEntered(root: unknown, changes: readonly Change[]): Path[] {
  return pathsOf(changes)
    .map((path) => entryAround(path.slice(0, -1)))
    .filter((entry) => entry.length > 1 && valueAt(root, entry) !== undefined);
}

/** Changes that reach no further than they must, so that colleagues' edits nearby are kept. */
export function changesBetween(old: unknown, next: unknown, path: Path): Change[] {
  if (isSame(old, next)) {
    return [];
  }
  if (isRecord(old) && isRecord(next)) {
    const keys = new Set([...Object.keys(old), ...Object.keys(next)]);
    return [...keys].flatMap((key) =>
      changesBetween(valueAt(old, [key]), valueAt(next, [key]), [...path, key]),
    );
  }
  if (!Array.isArray(old) || !Array.isArray(next)) {
    return [set(path, next)];
  }
  const shortest = Math.min(old.length, next.length);
  let head = 0;
  while (head < shortest && isSame(old[head], next[head])) {
    head++;
  }
  let tail = 0;
  while (head + tail < shortest && isSame(old.at(-1 - tail), next.at(-1 - tail))) {
    tail++;
  }
  const [gone, come] = [old, next].map((list) => list.slice(head, list.length - tail));
  if (gone.length === 1 && come.length === 1) {
    return changesBetween(gone[0], come[0], [...path, head]);
  }
  return [
    ...gone.map(() => remove([...path, head])),
    ...come.map((node, index) => insert(path, node, head + index)),
  ];
}
