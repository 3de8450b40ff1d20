import type { SceneObject } from "walkon-client";
import type { Catalogue, Param, Role } from "../../editing/catalogue";

/** The names that a line may use besides the world's. */
export interface Scope {
  roles: readonly Role[];
  params: readonly Param[];
}

export const NO_SCOPE: Scope = { roles: [], params: [] };

/** All that a line may name. */
export interface Vocabulary extends Scope {
  catalogue: Catalogue;
  objects: readonly Pick<SceneObject, "name" | "type" | "title">[];
  zones: readonly string[];
  /** Of the ground. */
  middle: readonly number[];
  /** As they are declared: "fears(a, b)". */
  conditions: readonly string[];
  typeOfObject(name: string): string | undefined;
}

const KEYWORDS = ["and", "or", "not", "true", "false"];

/** A name as a line has it: plain, or in single quotes. */
export const NAME = String.raw`(?:'(?:[^']|'')*'|[\p{L}_][\p{L}\p{N}_]*(?:-[\p{L}\p{N}_]+)*)`;

export function quoted(name: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.includes(name);
  return isPlain ? name : `'${name.replaceAll("'", "''").replaceAll("\\", "\\\\")}'`;
}

export function unquoted(text: string): string {
  const [, quote, inside] = /^(['"])(.*)\1$/s.exec(text) ?? [];
  return quote
    ? inside.replace(new RegExp(String.raw`\\([\\'"])|${quote}(${quote})`, "g"), "$1$2")
    : text;
}

export function roleOf(name: string, type: string): Role {
  return { name, type, passive: false, implicit: false };
}

/** Of a role, or else of an object. */
export function typeOf(words: Vocabulary, name: string): string | undefined {
  return words.roles.findLast((role) => role.name === name)?.type ?? words.typeOfObject(name);
}

/** The type's own keys, and then those that only some of its heirs have. True for a flag. */
export function keysOf({ catalogue }: Vocabulary, type: string): Map<string, boolean> {
  const heirs = [...catalogue.types.keys()].filter((heir) => catalogue.isA(heir, type));
  const keys = [type, ...heirs].flatMap((each) => [...catalogue.stateOf(each)]);
  return new Map(keys.map(([key, { value }]) => [key, typeof value === "boolean"]));
}

/** Every state key that is a number. */
export function traitsIn(words: Vocabulary): string[] {
  return [...keysOf(words, "any")].flatMap(([key, isFlag]) => (isFlag ? [] : key));
}

/** The first `name.key` of a line whose key nothing declares, and what it is used as. */
export function findMissingKey(
  words: Vocabulary,
  line: string,
): { type: string; key: string; isFlag: boolean } | undefined {
  const members = new RegExp(String.raw`(${NAME})\.(${NAME})\s*([<>=!+-])?`, "gu");
  for (const [, owner, written, sign] of line.matchAll(members)) {
    const type = typeOf(words, unquoted(owner));
    const key = unquoted(written);
    if (type && !keysOf(words, type).has(key) && !words.catalogue.spotsOf(type).includes(key)) {
      return { type, key, isFlag: sign === undefined };
    }
  }
  return undefined;
}
