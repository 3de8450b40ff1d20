// Adding, moving and removing blocks. All that is not touched stays as it was written.
import { compile, insert, set } from "../../editing/changes";
import { isRecord, isSame, type Path } from "../../editing/json";
import type { Gap } from "./blocks";

/** Branches that are left out of the file while they are empty. */
const OPTIONAL = ["before", "after", "else"];

/** Stands in for a block, so that no path shifts until the whole operation is over. */
class Graft {
  constructor(readonly nodes: readonly unknown[]) {}
}

export interface Operation {
  /** A block to take out, and what to leave in its place. */
  at?: Path;
  leaves?: readonly unknown[];
  /** A block to put in. */
  gap?: Gap;
  node?: unknown;
}

/** The entry afterwards, and where the first block that was put in has come to be. */
export function operate(
  entry: unknown,
  { at, leaves = [], gap, node }: Operation,
): { result: unknown; landing?: Path } {
  const [, grafted] = compile(entry, [
    ...(at ? [set(at, new Graft(leaves))] : []),
    ...(gap ? [insert(gap.branch, new Graft([node]), gap.index)] : []),
  ]);
  let landing: Path | undefined;
  const heal = (value: unknown, path: Path): unknown => {
    if (value instanceof Graft) {
      const isLone = value.nodes.length === 1 && !Array.isArray(value.nodes[0]);
      const list = heal([value], path) as unknown[];
      landing = isLone ? path : landing;
      return isLone ? list[0] : list;
    }
    if (Array.isArray(value)) {
      const list: unknown[] = [];
      for (const item of value) {
        const here = [...path, list.length];
        landing = item instanceof Graft && item.nodes.length > 0 ? here : landing;
        list.push(...(item instanceof Graft ? item.nodes : [heal(item, here)]));
      }
      return list;
    }
    if (!isRecord(value)) {
      return value;
    }
    const pairs = Object.entries(value).flatMap(([key, old]) => {
      const next = heal(old, [...path, key]);
      const isEmptied = OPTIONAL.includes(key) && isSame(next, []) && !isSame(old, []);
      return isEmptied ? [] : [[key, next]];
    });
    return Object.fromEntries(pairs);
  };
  const result = heal(grafted, []);
  return { result, landing };
}
