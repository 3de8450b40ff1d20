// The keys of a tree of blocks, while one of its items has the focus.
import type { KeyboardEvent } from "react";
import { type Path, pathOf } from "../../editing/json";
import type { Seat } from "./blocks";
import type { Commands } from "./commands";

interface Tree {
  /** That of the selected block. */
  seat: Seat | undefined;
  commands: Commands;
  select(path: Path): void;
  /** Looks in the whole editor, its palette included. */
  find(selector: string): HTMLElement | null | undefined;
}

export function pressInTree({ seat, commands, select, find }: Tree, event: KeyboardEvent): void {
  const item = event.target as HTMLElement;
  if (item.role !== "treeitem" && event.key === "Escape") {
    item.closest<HTMLElement>("[role=treeitem]")?.focus();
  }
  if (item.role !== "treeitem" || event.ctrlKey || event.metaKey) {
    return;
  }
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=treeitem]")];
  const go = (next?: HTMLElement | null) => next && select(pathOf(next.dataset.path ?? ""));
  const vertical = (isDown: boolean) => () =>
    event.altKey
      ? seat && commands.nudge(seat, isDown, event.shiftKey)
      : go(items[items.indexOf(item) + (isDown ? 1 : -1)]);
  const toPalette = () => find(".pieces input")?.focus();
  const discard = () => seat && commands.canDiscard(seat) && commands.discard(seat);
  const action = {
    ArrowUp: vertical(false),
    ArrowDown: vertical(true),
    ArrowLeft: () => go(item.parentElement?.closest<HTMLElement>("[role=treeitem]")),
    ArrowRight: () => go(item.querySelector<HTMLElement>("[role=treeitem]")),
    Home: () => go(items[0]),
    End: () => go(items.at(-1)),
    Escape: () => select([]),
    Enter: seat ? () => find(".block-form :is(input, select, textarea)")?.focus() : toPalette,
    Delete: discard,
    Backspace: discard,
    a: toPalette,
    d: () => seat && commands.duplicate(seat),
    u: () => seat?.block.branches.length && commands.unwrap(seat),
    w: () => find(".card .wrap")?.click(),
  }[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}
