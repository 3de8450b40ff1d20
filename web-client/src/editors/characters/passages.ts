// Episode trees as blocks.

import type { Passage as Progress } from "walkon-client";
import { type Call, entriesOf, type Named } from "../../editing/format";
import { type Path, pointerOf, valueAt } from "../../editing/json";
import { type Block, type Branch, type Piece, readBranch } from "../blocks/blocks";
import { writeArguments, writeCondition } from "../blocks/captions";
import type { Vocabulary } from "../phrases/scope";
import { asCall, callTo, eventOptions, starterIn } from "./calls";

export const JUNCTIONS = {
  and: { tone: "order", title: "All, in order", hint: "Done when all are. It fails if one does." },
  or: {
    tone: "together",
    title: "One of",
    hint: "Takes the one with most conditions that can start; if that fails, another.",
  },
} as const;

export type Junction = keyof typeof JUNCTIONS;

/** Any node, written out in full. */
export function asRecord(node: unknown): Named<unknown> {
  return Array.isArray(node)
    ? { and: node }
    : (asCall(node as string) as unknown as Named<unknown>);
}

/** Without what is undefined, and as a bare name if that is all there is. */
export function shortest(record: object): unknown {
  const pairs = Object.entries(record).filter(([, value]) => value !== undefined);
  return pairs.length === 1 && pairs[0][0] === "event" ? pairs[0][1] : Object.fromEntries(pairs);
}

export function readEpisode(episode: unknown): Branch {
  return readBranch(episode, ["tree"], readPassage);
}

function readPassage(episode: unknown, path: Path): Block {
  const node = valueAt(episode, path);
  const record = asRecord(node);
  const kind = (["and", "or"] as const).find((junction) => record[junction]);
  const notes = entriesOf({
    "waits for": record.when ? writeCondition(record.when) : null,
    first: record.before ? writeCall(record.before) : null,
    "cleans up": record.after ? writeCall(record.after) : null,
  });
  const title = record.title ? `“${record.title}”` : "";
  if (!kind) {
    const detail = [title, writeDetails(record as unknown as Call)].join(" ").trim();
    return {
      path,
      node,
      notes,
      detail,
      kind: "event",
      tone: "action",
      title: `${record.event}`,
      branches: [],
    };
  }
  const branches = [readBranch(episode, Array.isArray(node) ? path : [...path, kind], readPassage)];
  return { path, node, notes, kind, branches, ...JUNCTIONS[kind], detail: title };
}

/** That `self` takes part goes without saying. */
function writeDetails(call: Call): string {
  const others = entriesOf(call.cast).filter(([, part]) => part !== "self");
  return writeArguments({ ...Object.fromEntries(others), ...call.with });
}

function writeCall(errand: unknown): string {
  const call = asCall(errand as Call);
  return `${call.event} ${writeDetails(call)}`.trim();
}

export function passagePieces(words: Vocabulary, meetsOther: boolean): Piece[] {
  // A junction cannot be empty.
  const starter = () => [shortest(starterIn(words) ?? {})];
  return [
    ...Object.entries(JUNCTIONS).map(
      ([kind, { title, hint, tone }]): Piece => ({
        ...{ value: `{${kind}}`, label: title, hint, tone, group: "Arrange", wraps: true },
        make: (children = starter()) => ({ [kind]: children }),
      }),
    ),
    ...eventOptions(words).map((option) => ({
      ...option,
      label: option.value,
      make: () => shortest(callTo(words, option.value, meetsOther)),
    })),
  ];
}

/** The pointers of the blocks that an owner is in. */
export function findBegun(root: Branch, tree: Progress): Set<string> {
  const inList = ({ blocks }: Branch, { children = [] }: Progress): string[] =>
    blocks.flatMap((block, index) => inBlock(block, children[index]));
  const inBlock = ({ path, branches }: Block, node?: Progress): string[] =>
    node?.status === "begun" || node?.phase
      ? [pointerOf(path), ...branches.flatMap((branch) => inList(branch, node))]
      : [];
  const isLone = root.blocks[0]?.path.length === root.path.length;
  return new Set(isLone ? inBlock(root.blocks[0], tree) : inList(root, tree));
}
