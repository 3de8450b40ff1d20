// The first change to an entry of the library gives the world a copy of its own.

import { BUILT_IN_TYPES, type Catalogue } from "./catalogue";
import { type Change, set } from "./changes";
import type { Draft } from "./draft";
import { type Path, valueAt } from "./json";

/** Whether a path is in a type whose keys are laid over the library's, rather than replacing them. */
export function isMerged([section, name]: Path): boolean {
  return section === "types" && BUILT_IN_TYPES.includes(String(name));
}

/** What must come before a change at a path, if that leads into an entry of the library. */
export function adoption(draft: Draft, { library }: Catalogue, path: Path): Change[] {
  const depth = isMerged(path) ? 4 : 2;
  const entry = path.slice(0, depth);
  const original = entry.length === depth ? valueAt(library, entry) : undefined;
  return original !== undefined && draft.read(entry) === undefined ? [set(entry, original)] : [];
}
