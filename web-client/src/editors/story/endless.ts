import type { TreeNode } from "../../editing/format";
import { entriesOf, type Named } from "../../editing/format";
import { isRecord } from "../../editing/json";

/** Whether a tree can never succeed. It answers false where that depends on more than its shape. */
export function isEndless(node: TreeNode | undefined): boolean {
  if (Array.isArray(node)) {
    return node.some(isEndless);
  }
  if (!isRecord(node)) {
    return false;
  }
  const {
    repeat,
    sequence,
    parallel,
    race,
    each,
    do: body,
  } = Object.fromEntries(entriesOf(node as Named<TreeNode>));
  if (repeat !== undefined) {
    return body === undefined;
  }
  if (Array.isArray(race)) {
    return race.every(isEndless);
  }
  return isEndless(each === undefined ? (sequence ?? parallel) : body);
}
