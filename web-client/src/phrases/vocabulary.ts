import { useMemo } from "react";
import type { Catalogue } from "../editing/catalogue";
import { type Change, set } from "../editing/changes";
import type { Draft } from "../editing/draft";
import { namesOf } from "../editing/format";
import { useCatalogue, useSection, useWorld } from "../editing/hooks";
import { type Path, valueAt } from "../editing/json";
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

/** What must come before a change at a path, if that leads into an entry of the library. */
export function adoption(draft: Draft, { library }: Catalogue, path: Path): Change[] {
  const isMerged = path[0] === "types" && MERGED_TYPES.includes(String(path[1]));
  // These are merged key by key, and their tables name by name.
  const entry = path.slice(0, isMerged ? 4 : 2);
  const original = valueAt(library, entry);
  return original !== undefined && draft.read(entry) === undefined ? [set(entry, original)] : [];
}
