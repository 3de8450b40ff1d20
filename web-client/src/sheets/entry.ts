import { useEffect } from "react";
import type { FieldProps } from "../controls";
import { type Change, set } from "../editing/changes";
import type { Outcome } from "../editing/draft";
import { useCatalogue, usePart, useRemembered, useSelection } from "../editing/hooks";
import { type Path, pathOf, pointerOf, valueAt } from "../editing/json";
import { adoption } from "../phrases/vocabulary";
import { useTools } from "../studio/context";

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

/** `merged` is for what is partly the library's and partly the world's. */
export function useEntry<Value>(path: Path, merged?: Value): Entry<Value> {
  const { draft } = useTools();
  const catalogue = useCatalogue();
  const own = usePart<Value>(path);
  const original = valueAt(catalogue.library, path) as Value | undefined;
  const value = merged ?? own ?? original ?? ({} as Value);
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
      onChange: (next: Part | undefined) => edit(set([...path, ...keys], next)),
    }),
    rename: async (keys, to) =>
      (await draft.edit(...adoption(draft, catalogue, [...path, ...keys]))) ??
      draft.rename([...path, ...keys], to),
  };
}

/** The one of these paths that the selection leads into, or last led into. */
export function useOpenPath(name: string, paths: readonly Path[]): Path | undefined {
  const [last, remember] = useRemembered(name, "");
  const selected = pathOf(useSelection().at(-1) ?? "");
  const leadsInto = (steps: readonly string[]) => (path: Path) =>
    path.every((step, depth) => step === steps[depth]);
  const open = paths.find(leadsInto(selected)) ?? paths.find(leadsInto(pathOf(last)));
  const pointer = open && pointerOf(open);
  useEffect(() => {
    if (pointer) {
      remember(pointer);
    }
  }, [pointer, remember]);
  return open;
}
