// Reads the scene's `objects`, in which one entry may stand for a numbered family.

export interface SceneEntry {
  name: string;
  first?: number;
  count?: number;
}

/** One entry for each object, so that the index is its id. */
export function objectsById<Entry extends SceneEntry>(entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry) => {
    const { first, count, ...shared } = entry;
    if (first === undefined || count === undefined) {
      return entry;
    }
    return Array.from(
      { length: count },
      (_, index) => ({ ...shared, name: `${entry.name}_${first + index}` }) as Entry,
    );
  });
}
