import { useCallback, useMemo, useState, useSyncExternalStore } from "react";
import type { Fault } from "walkon-client";
import { keep, recall } from "../common/shelf";
import type { Store } from "../common/store";
import type { World } from "../connection/world";
import { Catalogue } from "../editing/catalogue";
import type { WorldFile } from "../editing/format";
import { isWithin, type Path, pointerOf, valueAt } from "../editing/json";
import { useTools } from "./context";

/** A part of a store's state, which must keep its identity for as long as it is the same. */
export function useSlice<State extends object, Slice>(
  store: Store<State>,
  sliceOf: (state: State) => Slice,
): Slice {
  return useSyncExternalStore(store.subscribe, () => sliceOf(store.get()));
}

/** What the world file has at a path. Edits elsewhere do not render again. */
export function usePart<Value>(path: Path): Value | undefined {
  return useSlice(useTools().draft, ({ document }) => valueAt(document, path) as Value | undefined);
}

export function useSection<Key extends keyof WorldFile>(key: Key): WorldFile[Key] {
  return usePart([key]) as WorldFile[Key];
}

/** The running world, whose scene has every object, extras included. It trails edits a little. */
export function useWorld(): World {
  return useSlice(useTools().session, ({ liveWorld }) => liveWorld as World);
}

/** The same, or else the world of the past or of the take that is on view. */
export function useShownWorld(): World {
  return useSlice(useTools().session, ({ world }) => world as World);
}

export function useCatalogue(): Catalogue {
  const use = useSection("use");
  const types = useSection("types");
  const trees = useSection("trees");
  const events = useSection("events");
  const relations = useSection("relations");
  return useMemo(
    () => new Catalogue({ use, types, trees, events, relations }),
    [use, types, trees, events, relations],
  );
}

/** The daemon's warnings about a path and all that is in it. */
export function useWarnings(path: Path): readonly Fault[] {
  const warnings = useSlice(useTools().draft, (state) => state.warnings);
  const outer = pointerOf(path);
  return useMemo(
    () => warnings.filter(({ pointer }) => isWithin(pointer, outer)),
    [warnings, outer],
  );
}

export function useSelection(): readonly string[] {
  return useSlice(useTools().bench, ({ selection }) => selection);
}

/** The name that was last selected under a path. It may since have been deleted. */
export function useChosen(parent: Path): string | undefined {
  return useSlice(useTools().bench, ({ chosen }) => chosen[pointerOf(parent)]);
}

/** State, as JSON, that outlasts a change of tab and a reload. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (next: Value) => void] {
  const [value, setValue] = useState(() => recall("sessionStorage", name, initial));
  const remember = useCallback(
    (next: Value) => {
      keep("sessionStorage", name, next);
      setValue(next);
    },
    [name],
  );
  return [value, remember];
}
