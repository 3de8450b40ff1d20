import type { Option } from "./Inputs";

/** The most that a list shows at once. Searching finds the rest. */
export const MAX_LISTED = 200;

/** Those that have every word of the query, with any whose name starts with it first. */
export function search<Item extends Option>(
  items: readonly Item[],
  query: string,
): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    return items;
  }
  const ranks: Item[][] = [[], [], []];
  for (const item of items) {
    const names = [item.value.toLowerCase(), item.label?.toLowerCase() ?? ""];
    const text = `${names.join(" ")} ${item.hint?.toLowerCase() ?? ""}`;
    if (words.every((word) => text.includes(word))) {
      const isExact = names.includes(words.join(" "));
      ranks[isExact ? 0 : names.some((name) => name.startsWith(words[0])) ? 1 : 2].push(item);
    }
  }
  return ranks.flat();
}
