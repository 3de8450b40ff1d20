// Looks as the world file has them: a word or a table, laid over those of the ancestors.
import type { Look } from "walkon-client";
import type { Catalogue } from "./catalogue";
import type { LookEntry } from "./format";
import { amended } from "./format";

export function lookOf(entry: LookEntry | null | undefined): Look {
  return typeof entry === "string" ? { model: entry } : (entry ?? {});
}

/** What some types give together. The first wins. */
export function lookOfTypes(catalogue: Catalogue, types: readonly string[]): Look {
  const looks = types.map((name) => lookOf(catalogue.types.get(name)?.look));
  return Object.assign({}, ...looks.toReversed());
}

export function lookOfType(catalogue: Catalogue, type: string): Look {
  return lookOfTypes(catalogue, catalogue.ancestry(type));
}

/** With one key changed. A look that has only a model is written as that word. */
export function restyled(
  entry: LookEntry | undefined,
  key: string,
  value: unknown,
): LookEntry | undefined {
  const look = amended(lookOf(entry), key, value);
  return typeof look?.model === "string" && Object.keys(look).length === 1 ? look.model : look;
}
