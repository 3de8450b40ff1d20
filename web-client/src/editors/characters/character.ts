import type { Catalogue } from "../../editing/catalogue";
import { entriesOf, listOf, type ObjectEntry, type TypeEntry } from "../../editing/format";
import type { Path } from "../../editing/json";
import { useCatalogue, useSection, useWorld } from "../../studio/hooks";
import { type Entry, useEntry } from "../sheets/entry";
import { byGroup, type ShelfItem } from "../sheets/Shelf";

const GROUPS = ["People and animals", "Individuals", "Things", "Crowds", "Library"];

/** A type, or an object that changes what its type gives it. */
export interface Character {
  entry: Entry<TypeEntry & ObjectEntry>;
  catalogue: Catalogue;
  /** Itself, or the object's. */
  type: string;
  isType: boolean;
  kind: "actor" | "crowd" | "thing";
  /** The types that it takes after, in the order in which they win. */
  ancestors: readonly string[];
  inherited<Key extends keyof TypeEntry>(key: Key): TypeEntry[Key];
}

export function useCharacter(path: Path): Character {
  const entry = useEntry<TypeEntry & ObjectEntry>(path);
  const catalogue = useCatalogue();
  const world = useWorld();
  const isType = path[0] === "types";
  const typeOfMember = world.objectNamed(entry.name)?.type;
  const type = isType ? entry.name : (entry.value.type ?? typeOfMember ?? "any");
  const ancestors = catalogue.ancestry(type).slice(isType ? 1 : 0);
  return {
    ...{ entry, catalogue, type, isType, ancestors, kind: catalogue.kindOf(type) },
    inherited: (key) =>
      ancestors.map((name) => catalogue.types.get(name)?.[key]).find((value) => value != null),
  };
}

/** Every type, and each actor that the file names. */
export function useCharacters(kind?: "actor"): ShelfItem[] {
  const catalogue = useCatalogue();
  const own = useSection("types");
  const objects = useSection("objects");
  const groups = { actor: GROUPS[0], thing: GROUPS[2], crowd: GROUPS[3] };
  const types = [...catalogue.types]
    .filter(([name]) => !kind || catalogue.kindOf(name) === kind)
    .map(([name, { is }]) => ({
      path: ["types", name],
      group: own?.[name] || name === "actor" ? groups[catalogue.kindOf(name)] : "Library",
      hint: listOf(is).join(", "),
    }));
  const actors = catalogue.heirsOf("actor");
  const individuals = entriesOf(objects)
    .filter(([, { type }]) => actors.has(type ?? ""))
    .map(([name, { type }]) => ({ path: ["objects", name], group: GROUPS[1], hint: type }));
  return byGroup([...types, ...individuals], GROUPS);
}
