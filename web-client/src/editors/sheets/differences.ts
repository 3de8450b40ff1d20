import { type Change, insert, remove, set } from "../../editing/changes";
import { isRecord, isSame, type Path, valueAt } from "../../editing/json";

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
