// Places in a JSON document, and patches that share whatever they leave alone.

/** Keys and indexes, from the top of the world file. */
export type Path = readonly (string | number)[];

export type Operation =
  | { op: "add" | "replace" | "test"; path: string; value: unknown; if_absent?: true }
  | { op: "remove"; path: string }
  | { op: "move"; from: string; path: string };

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function pointerOf(path: Path): string {
  return path
    .map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`)
    .join("");
}

export function pathOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Whether a pointer is another, or leads into it. */
export function isWithin(pointer: string, outer: string): boolean {
  return pointer === outer || pointer.startsWith(`${outer}/`);
}

export function overlaps(pointer: string, other: string): boolean {
  return isWithin(pointer, other) || isWithin(other, pointer);
}

/** Null is absent, as it is to the daemon. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(childOf, root) ?? undefined;
}

/** Names are any text, "constructor" included. */
function childOf(value: unknown, step: Path[number]): unknown {
  const isThere = typeof value === "object" && value !== null && Object.hasOwn(value, step);
  return isThere ? Reflect.get(value, step) : undefined;
}

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== "object" || typeof b !== "object" || !a || !b) {
    return a === b;
  }
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => isSame(childOf(a, key), childOf(b, key)))
  );
}

/** Throws if the patch does not fit. */
export function applyPatch<Root>(root: Root, patch: readonly Operation[]): Root {
  return patch.reduce<unknown>(operate, root) as Root;
}

function operate(root: unknown, operation: Operation): unknown {
  const path = pathOf(operation.path);
  if (operation.op === "test") {
    if (!isSame(path.reduce(childOf, root), operation.value)) {
      throw new RangeError(`${operation.path} has changed`);
    }
    return root;
  }
  if ("if_absent" in operation && valueAt(root, path) !== undefined) {
    return root;
  }
  if (operation.op === "move") {
    const from = pathOf(operation.from);
    return rewrite(rewrite(root, from, "remove"), path, "add", valueAt(root, from));
  }
  return rewrite(root, path, operation.op, "value" in operation ? operation.value : undefined);
}

function rewrite(
  root: unknown,
  [step, ...rest]: readonly string[],
  op: "add" | "replace" | "remove",
  value?: unknown,
): unknown {
  if (step === undefined) {
    return value;
  }
  const isAdded = op === "add" && rest.length === 0;
  const isRemoved = op === "remove" && rest.length === 0;
  const old = childOf(root, step);
  if (isAdded ? typeof root !== "object" || root === null : old === undefined) {
    throw new RangeError(`there is no ${step}`);
  }
  const next = rewrite(old, rest, op, value);
  if (Array.isArray(root)) {
    const index = step === "-" ? root.length : Number(step);
    return root.toSpliced(index, isAdded ? 0 : 1, ...(isRemoved ? [] : [next]));
  }
  const record = { ...(root as object), [step]: next };
  if (isRemoved) {
    delete record[step];
  }
  return record;
}
