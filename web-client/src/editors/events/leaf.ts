// The strings of a tree, taken apart and put together again. Each part stays as it was written.

import type { Param } from "../../editing/catalogue";
import { NAME, quoted } from "../../editing/names";
import { typeOf, type Vocabulary } from "../phrases/scope";
import { writeValue } from "../sheets/choices";
import { PACES, VERBS, type Verb } from "./verbs";

export interface Leaf {
  who?: string;
  verb: string;
  /** A condition or an effect is one argument. */
  arguments: readonly string[];
}

const HEAD = new RegExp(String.raw`^\s*(?:(${NAME})\s*:\s*)?(${NAME})(?:\s+(.*?))?\s*$`, "su");
const ARGUMENT = /(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\[[^\]]*\]|\([^)]*\)|\s*=\s*|\S)+/gs;
const NAMED = new RegExp(String.raw`^(${NAME})\s*=\s*(.*)$`, "su");

export function readLeaf(text: string): Leaf | undefined {
  const [, who, verb, rest = ""] = HEAD.exec(text) ?? [];
  const isPhrase = VERBS.get(verb)?.group === "State";
  return verb
    ? { who, verb, arguments: isPhrase ? [rest] : (rest.match(ARGUMENT) ?? []) }
    : undefined;
}

export function writeLeaf({
  who,
  verb,
  arguments: all,
}: Omit<Leaf, "arguments"> & { arguments: readonly (string | undefined)[] }): string {
  return [who && `${who}:`, verb, ...all].filter(Boolean).join(" ");
}

/** One for each argument of the verb, with gaps. Undefined if there are too many. */
export function alignArguments(leaf: Leaf, verb: Verb): (string | undefined)[] | undefined {
  const left = [...leaf.arguments];
  const aligned = verb.arguments.map(({ kind, none }) =>
    none && kind !== "pace" && PACES.includes(left[0]) ? undefined : left.shift(),
  );
  return left.length === 0 ? aligned : undefined;
}

/** `sum=2` is ["sum", "2"]. */
export function splitNamed(argument: string): [name: string | undefined, value: string] {
  const [, name, value = argument] = NAMED.exec(argument) ?? [];
  return [name, value];
}

export function spoken(words: string): string {
  return `"${words.replaceAll("\\", "\\\\").replaceAll('"', '\\"')}"`;
}

/** For an affordance. A name gets its quotes, which a spot such as `stall.front` must not. */
export function writeArgument(words: Vocabulary, { kind }: Param, value: unknown): string {
  const text = writeValue(value);
  const isPlace = kind === "point" || kind === "zone";
  const isName =
    words.params.some(({ name }) => name === text) ||
    (isPlace && (words.zones.includes(text) || typeOf(words, text) !== undefined));
  return isName ? quoted(text) : kind === "text" ? spoken(text) : text;
}
