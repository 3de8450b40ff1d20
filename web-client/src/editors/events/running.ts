// Lays the daemon's running tree over the blocks that it was compiled from.

import type { BehaviorNode } from "walkon-client";
import { pointerOf, valueAt } from "../../editing/json";
import type { Block, Branch } from "../blocks/blocks";
import { COMPOSITES } from "./nodes";

/** The pointers of the blocks that are active. */
export function findRunning(roots: readonly Branch[], tree: BehaviorNode): Set<string> {
  return new Set(inBracket(roots, tree));
}

function inList({ blocks }: Branch, node?: BehaviorNode): string[] {
  return blocks.flatMap((block, index) => inBlock(block, node?.children?.[index]));
}

/** A list is a sequence of its own; a lone block is not wrapped in one. */
function inBranch(branch: Branch, node?: BehaviorNode): string[] {
  const [first] = branch.blocks;
  return first?.path.length === branch.path.length ? inBlock(first, node) : inList(branch, node);
}

function inBracket([before, work, after]: readonly Branch[], node?: BehaviorNode): string[] {
  const [first, second, third] = node?.children ?? [];
  return third?.label === "after"
    ? [...inBranch(before, first), ...inBranch(work, second), ...inList(after, third)]
    : inBranch(work, node);
}

function inBlock(block: Block, node?: BehaviorNode): string[] {
  return node?.active ? [pointerOf(block.path), ...within(block, node)] : [];
}

function within({ kind, branches }: Block, node: BehaviorNode): string[] {
  const { children = [] } = node;
  if (COMPOSITES.includes(kind)) {
    return inList(branches[0], node);
  }
  if (kind === "do") {
    return inBracket(branches, node);
  }
  // Each moment of a timeline is a wait and then its branch.
  const moment = ({ path }: Branch) =>
    children.find((each) => valueAt(each, ["children", 0, "label"]) === `wait ${path.at(-1)}`);
  return branches.flatMap((branch, index) =>
    inBranch(branch, kind === "timeline" ? moment(branch)?.children?.[1] : children[index]),
  );
}
