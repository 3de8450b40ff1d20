import { useMemo } from "react";
import { namesOf } from "../../editing/format";
import { useCatalogue, useSection, useWorld } from "../../studio/hooks";
import type { Scope, Vocabulary } from "./scope";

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
      typeOfObject: (name: string) => world.objectNamed(name)?.type,
    }),
    [catalogue, world, conditions],
  );
  return { ...names, roles, params };
}
