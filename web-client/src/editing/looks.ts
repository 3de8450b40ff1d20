// Looks as the world file has them: a word or a table, laid over those of the ancestors.
import type { Look } from "walkon-client";
import type { Catalogue } from "./catalogue";
import type { LookEntry } from "./format";

export function lookOf(entry: LookEntry | null | undefined): Look {
  return typeof entry === "string" ? { model: entry } : (entry ?? {});
}

export function lookOfType(catalogue: Catalogue, type: string): Look {
  const looks = catalogue.ancestry(type).map((name) => lookOf(catalogue.types.get(name)?.look));
  return Object.assign({}, ...looks.toReversed());
}
