import { useMemo } from "react";
import type { Catalogue } from "../../editing/catalogue";
import { type Change, set } from "../../editing/changes";
import type { Draft } from "../../editing/draft";
import { namesOf } from "../../editing/format";
import { type Path, valueAt } from "../../editing/json";
import { useCatalogue, useSection, useWorld } from "../../studio/hooks";
import type { Scope, Vocabulary } from "./scope";

const MERGED_TYPES = ["any", "actor", "crowd"];

export function useVocabulary({ roles, params }: Scope): Vocabulary {
  const catalogue = useCatalogue();
  const world = useWorld();
  const conditions = useSection("conditions");
  const names = useMemo(
    () => ({
      catalogue,
      objects: world.scene.objects,
      zones: world.scene.zones.map(({ name }) => name),
      middle: world.scene.ground.size.map((side) => Math.round(side / 2)),
      conditions: namesOf(conditions),
      typeOfObject: (name: string) => world.scene.objects[world.idOf(name) ?? -1]?.type,
    }),
    [catalogue, world, conditions],
  );
  return { ...names, roles, params };
}

/** Whether a path is in a type whose keys are laid over the library's, rather than replacing them. */
export function isMerged([section, name]: Path): boolean {
  return section === "types" && MERGED_TYPES.includes(String(name));
}

/** What must come before a change at a path, if that leads into an entry of the library. */
export function adoption(draft: Draft, { library }: Catalogue, path: Path): Change[] {
  const depth = isMerged(path) ? 4 : 2;
  const entry = path.slice(0, depth);
  const original = entry.length === depth ? valueAt(library, entry) : undefined;
  return original !== undefined && draft.read(entry) === undefined ? [set(entry, original)] : [];
}
