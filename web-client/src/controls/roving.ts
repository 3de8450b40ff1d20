import type { KeyboardEvent } from "react";

const KEYS = { row: ["ArrowLeft", "ArrowRight"], column: ["ArrowUp", "ArrowDown"] };

/** Lets the arrow keys, Home and End move the focus among a container's items. Returns the new one. */
export function rove(
  event: KeyboardEvent,
  selector: string,
  direction: keyof typeof KEYS,
): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = items.indexOf(event.target as HTMLElement);
  const [back, on] = KEYS[direction];
  const index = { [back]: at - 1, [on]: (at + 1) % items.length, Home: 0, End: -1 }[event.key];
  const next = at < 0 || index === undefined ? undefined : items.at(index);
  if (next) {
    event.preventDefault();
    next.focus();
  }
  return next;
}
