// Places in a JSON document, and patches that share whatever they leave alone.
import type { Operation } from "walkon-client";

/** Keys and indexes, from the top of the world file. */
export type Path = readonly (string | number)[];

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

/**
 * Throws if the patch does not fit. A container is copied when it is first changed, and noted in
 * `copies`; those are changed in place, so that a long patch costs no more than its length.
 */
export function applyPatch<Root>(
  root: Root,
  patch: readonly Operation[],
  copies = new Set<unknown>(),
): Root {
  return patch.reduce<unknown>(
    (result, operation) => operate(result, operation, copies),
    root,
  ) as Root;
}

function operate(root: unknown, operation: Operation, copies: Set<unknown>): unknown {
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
    const value = valueAt(root, from);
    return rewrite(
      rewrite(root, from, { op: "remove" }, copies),
      path,
      { op: "add", value },
      copies,
    );
  }
  return rewrite(root, path, operation, copies);
}

function rewrite(
  root: unknown,
  [step, ...rest]: readonly string[],
  change: { op: string; value?: unknown },
  copies: Set<unknown>,
): unknown {
  if (step === undefined) {
    return change.value;
  }
  const isAdded = change.op === "add" && rest.length === 0;
  const isRemoved = change.op === "remove" && rest.length === 0;
  const old = childOf(root, step);
  if (isAdded ? typeof root !== "object" || root === null : old === undefined) {
    throw new RangeError(`there is no ${step}`);
  }
  const value = rewrite(old, rest, change, copies);
  const copy = copies.has(root)
    ? (root as object)
    : Array.isArray(root)
      ? [...root]
      : { ...(root as object) };
  copies.add(copy);
  if (Array.isArray(copy)) {
    copy.splice(
      step === "-" ? copy.length : Number(step),
      isAdded ? 0 : 1,
      ...(isRemoved ? [] : [value]),
    );
  } else if (isRemoved) {
    Reflect.deleteProperty(copy, step);
  } else {
    // Assigning to "__proto__" would not make a key.
    Object.defineProperty(copy, step, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
  return copy;
}
