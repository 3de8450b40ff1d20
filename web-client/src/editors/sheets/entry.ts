import type { FieldProps } from "../../controls";
import { adoption, isMerged } from "../../editing/adoption";
import type { Change } from "../../editing/changes";
import { changesBetween } from "../../editing/changes";
import type { Outcome } from "../../editing/draft";
import { type Path, valueAt } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useCatalogue, usePart } from "../../studio/hooks";

export type Bound<Value> = Required<Pick<FieldProps<Value>, "path" | "onChange">> & {
  value: Value | undefined;
};

/** A named part of the world. The first edit to one of the library's makes the world its own copy. */
export interface Entry<Value> {
  path: Path;
  name: string;
  value: Value;
  origin: "world" | "library" | "changed";
  edit(...changes: readonly Change[]): Outcome;
  /** Spread this on a field. */
  field<Part>(...keys: Path): Bound<Part>;
  /** Renames a part, such as a role, and all that uses it. */
  rename(keys: Path, to: string): Outcome;
}

export function useEntry<Value>(path: Path): Entry<Value> {
  const { draft } = useTools();
  const catalogue = useCatalogue();
  const own = usePart<Value>(path);
  const library = isMerged(path) && path.length === 2 ? {} : catalogue.library;
  const original = valueAt(library, path) as Value | undefined;
  const value = own ?? original ?? ({} as Value);
  const edit = (...changes: readonly Change[]): Outcome => {
    const copies = changes.flatMap((change) => adoption(draft, catalogue, change.path));
    return draft.edit(...copies, ...changes);
  };
  return {
    path,
    name: String(path.at(-1)),
    value,
    origin: original === undefined ? "world" : own === undefined ? "library" : "changed",
    edit,
    field: <Part>(...keys: Path) => ({
      path: [...path, ...keys],
      value: valueAt(value, keys) as Part | undefined,
      onChange: (next: Part | undefined) =>
        edit(...changesBetween(valueAt(value, keys), next, [...path, ...keys])),
    }),
    rename: async (keys, to) =>
      (await draft.edit(...adoption(draft, catalogue, [...path, ...keys]))) ??
      draft.rename([...path, ...keys], to),
  };
}
