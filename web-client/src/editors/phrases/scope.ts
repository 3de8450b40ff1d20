import type { SceneObject } from "walkon-client";
import type { Catalogue, Param, Role } from "../../editing/catalogue";
import { NAME, unquoted } from "../../editing/names";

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

export function roleOf(name: string, type: string): Role {
  return { name, type, passive: false, implicit: false };
}

/** Of a role, or else of an object. */
export function typeOf(words: Vocabulary, name: string): string | undefined {
  return words.roles.findLast((role) => role.name === name)?.type ?? words.typeOfObject(name);
}

/** The type's own keys, and then those that only some of its heirs have. True for a flag. */
export function keysOf({ catalogue }: Vocabulary, type: string): Map<string, boolean> {
  const keys = [type, ...catalogue.heirsOf(type)].flatMap((each) => [...catalogue.stateOf(each)]);
  return new Map(keys.map(([key, { value }]) => [key, typeof value === "boolean"]));
}

/** The state keys of a type that are numbers. By default, of every type. */
export function traitsIn(words: Vocabulary, type = "any"): string[] {
  return [...keysOf(words, type)].flatMap(([key, isFlag]) => (isFlag ? [] : key));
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
