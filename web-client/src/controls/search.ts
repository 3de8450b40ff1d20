import type { Option } from "./options";

/** The most that a list shows at once. Searching finds the rest. */
export const MAX_LISTED = 200;

const texts = new WeakMap<Option, string>();

/** Each name on a line of its own. It is kept, since a list may have 100,000 items. */
function textOf(item: Option): string {
  let text = texts.get(item);
  if (text === undefined) {
    text = `\n${item.value}\n${item.label ?? item.value}\n ${item.hint ?? ""}`.toLowerCase();
    texts.set(item, text);
  }
  return text;
}

/** Those that have every word of the query, with any whose name starts with it first. */
export function search<Item extends Option>(
  items: readonly Item[],
  query: string,
): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    return items;
  }
  const whole = words.join(" ");
  const ranks: Item[][] = [[], [], []];
  for (const item of items) {
    const text = textOf(item);
    if (words.every((word) => text.includes(word))) {
      ranks[text.includes(`\n${whole}\n`) ? 0 : text.includes(`\n${words[0]}`) ? 1 : 2].push(item);
    }
  }
  return ranks[0].concat(ranks[1], ranks[2]);
}
