// Behaviour trees as blocks.

import { inWords } from "../../common/words";
import { entriesOf, type Named, secondsOf } from "../../editing/format";
import { type Path, valueAt } from "../../editing/json";
import { unquoted } from "../../editing/names";
import { type Block, type Branch, readBranch } from "../blocks/blocks";
import { writeArguments, writeCondition } from "../blocks/captions";
import { readLeaf } from "./leaf";
import { VERBS } from "./verbs";

interface Form {
  title: string;
  hint: string;
  tone: Block["tone"];
}

const form = (tone: Block["tone"], title: string, hint: string): Form => ({ tone, title, hint });

/** By keyword. A node that has none of the others is a `do`. */
export const FORMS = {
  sequence: form("order", "In order", "Each in turn, until one fails."),
  parallel: form("together", "Together", "All at once. It fails as soon as one does."),
  race: form("together", "Race", "All at once. It ends as the first to end does."),
  timeline: form("together", "Timeline", "Starts each part at its time, beside the others."),
  pick: form("order", "One at random", "Runs one of them, by chance."),
  select: form("order", "First that works", "Each in turn, until one succeeds."),
  shuffle: form("order", "In random order", "All of them, shuffled, until one fails."),
  repeat: form("guard", "Repeat", "For ever, or so many times. It fails if they do."),
  if: form("guard", "If", "Chooses by a condition."),
  while: form("guard", "While", "Halts them, and fails, as soon as the condition is false."),
  for: form("guard", "For a time", "Halts them when the time is up, and succeeds."),
  timeout: form("guard", "Time limit", "Halts them when the time is up, and fails."),
  try: form("guard", "Try", "Succeeds whatever they do."),
  each: form("together", "For each", "A branch for each member of a group or a crowd."),
  tree: form("call", "Subtree", "Runs a named tree."),
  do: form("guard", "With cleanup", "Its cleanup runs once on every way out."),
};

export type Keyword = keyof typeof FORMS;

export const KEYWORDS = Object.keys(FORMS) as Keyword[];
export const COMPOSITES = ["sequence", "parallel", "race", "pick", "select", "shuffle"];

/** The preparation, the work and the cleanup of an event, or of a node that has them. */
export function readBracket(entry: unknown, path: Path = []): Branch[] {
  const parts = Object.entries({ before: "Prepare", do: "Do", after: "Clean up" });
  return parts.map(([key, label]) => readBranch(entry, [...path, key], readNode, label));
}

function readNode(entry: unknown, path: Path): Block {
  const node = valueAt(entry, path);
  if (typeof node === "string") {
    return { path, node, kind: "leaf", tone: "action", branches: [], ...describeLeaf(node) };
  }
  if (Array.isArray(node)) {
    const branches = [readBranch(entry, path, readNode)];
    return { path, node, kind: "sequence", ...FORMS.sequence, branches };
  }
  const kind = KEYWORDS.find((keyword) => valueAt(node, [keyword]) !== undefined) ?? "do";
  const branches = branchesOf(entry, path, kind);
  return { path, node, kind, ...FORMS[kind], branches, ...describe(node as Named<unknown>, kind) };
}

function branchesOf(entry: unknown, path: Path, kind: Keyword): Branch[] {
  const branch = (keys: Path, label?: string) =>
    readBranch(entry, [...path, ...keys], readNode, label);
  switch (kind) {
    case "tree":
      return [];
    case "do":
      return readBracket(entry, path);
    case "if":
      return [branch(["then"]), branch(["else"], "Otherwise")];
    case "timeline":
      return momentsOf(valueAt(entry, path)).map((time) => branch([kind, time], `At ${time}`));
    default:
      return [branch([valueAt(entry, [...path, "do"]) === undefined ? kind : "do"])];
  }
}

/** The times of a timeline, the earliest first. */
export function momentsOf(node: unknown): string[] {
  return entriesOf(valueAt(node, ["timeline"]) as Named<unknown>)
    .map(([time]) => time)
    .sort((a, b) => (secondsOf(a) ?? 0) - (secondsOf(b) ?? 0));
}

function describe(node: Named<unknown>, kind: Keyword): Partial<Block> {
  const own = node[kind];
  switch (kind) {
    case "if":
    case "while":
      return { detail: writeCondition(own) || "anything" };
    case "for":
      return { title: "For", detail: `${own}` };
    case "timeout":
      return { detail: `${own}` };
    case "repeat":
      return { detail: (node.do ?? null) === null ? "for ever" : `${own} times` };
    case "each":
      return {
        detail: [node.as && `${node.as} of`, own, node.in_turn && "in turn"]
          .filter(Boolean)
          .join(" "),
        notes: node.where ? [["where", writeCondition(node.where)]] : [],
      };
    case "tree":
      return { title: `${own}`, detail: writeArguments(node.with) };
    default:
      return {};
  }
}

function describeLeaf(text: string): Partial<Block> & { title: string } {
  const leaf = readLeaf(text);
  return leaf
    ? {
        who: leaf.who && unquoted(leaf.who),
        title: VERBS.get(leaf.verb)?.title ?? inWords(unquoted(leaf.verb)),
        tone: VERBS.has(leaf.verb) ? "action" : "call",
        detail: leaf.arguments.join(" "),
      }
    : { title: text };
}
