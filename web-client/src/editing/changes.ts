// What an author means. It becomes a patch only when it is sent, so that it fits the world as
// colleagues have left it by then.
import { applyPatch, isSame, type Operation, type Path, pointerOf, valueAt } from "./json.ts";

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
  let result = root;
  for (const change of changes) {
    const operations = operationsOf(result, change);
    result = applyPatch(result, operations);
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
      return [assignment(root, path, change.value)];
    case "set":
      return isSame(old, change.value) ? [] : [assignment(root, path, change.value)];
  }
}

function assignment(root: unknown, path: Path, value: unknown): Operation {
  const parent = path.slice(0, -1);
  if (valueAt(root, parent) === undefined) {
    return assignment(root, parent, { [String(path.at(-1))]: value });
  }
  const op = valueAt(root, path) === undefined ? "add" : "replace";
  return { op, path: pointerOf(path), value };
}

function insertion(root: unknown, path: Path, value: unknown): Operation[] {
  const list = path.slice(0, -1);
  const old = valueAt(root, list);
  const addition: Operation = { op: "add", path: pointerOf(path), value };
  if (Array.isArray(old)) {
    return [addition];
  }
  return [assignment(root, list, old === undefined ? [] : [old]), addition];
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

/** The entries, such as `/objects/ann`, that the changes reach into and that must stay to be changed. */
export function entriesEntered(root: unknown, changes: readonly Change[]): Path[] {
  return pathsOf(changes).flatMap((path) => {
    const isNested = path[0] === "arcs" && path[2] === "steps" && path.length > 4;
    const entry = path.slice(0, isNested ? 4 : path[1] === "obstacles" ? 3 : 2);
    return entry.length < path.length && valueAt(root, entry) !== undefined ? [entry] : [];
  });
}
