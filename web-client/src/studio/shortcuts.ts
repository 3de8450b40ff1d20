import type { Tab } from "./bench";

const TREE_KEYS: readonly [string, string][] = [
  ["Arrows", "Go from block to block, in a tree"],
  ["A", "Add a block, from the palette"],
  ["Enter, Escape", "Into a block's fields, and out again"],
  ["Alt+↑, ↓", "Move it; with Shift, past its neighbour"],
  ["W, U", "Wrap it in another; unwrap"],
  ["D, Delete", "Duplicate; delete"],
];

/** For the help sheet: the keys, and what they do. */
export const SHORTCUTS: Readonly<Partial<Record<Tab | "Editing", readonly [string, string][]>>> = {
  Source: [
    ["Ctrl+Space", "Suggest keys and names"],
    ["Ctrl+S", "Apply at once"],
    ["Ctrl+F", "Find and replace"],
    ["F8", "Go to the next fault"],
    ["Ctrl+/", "Comment a line out"],
    ["Ctrl+Z", "Undo your typing"],
  ],
  Editing: [
    ["Alt+1 to 6", "Open an editor"],
    ["Alt+0", "Fold it away"],
    ["Ctrl+Z", "Undo your last edit"],
    ["Ctrl+Shift+Z", "Redo"],
    ["F2", "Rename, in a list"],
    ["Delete", "Delete, in a list"],
  ],
  Stage: [
    ["V, B, W, Z, C", "Select; draw a building, wall, zone or crowd"],
    ["Arrows", "Move the selection or the pen; with Shift, further"],
    ["Space, Enter", "Put a corner; finish the shape"],
    ["R, Shift+R", "Turn left, right"],
    ["Ctrl+D", "Duplicate"],
    ["Ctrl+C, X, V", "Copy, cut, paste"],
    ["F, 0", "Zoom to the selection, or to all"],
    ["Alt, Shift", "While dragging: no snapping; straight lines"],
  ],
  Story: [
    ["Arrows", "Go from step to step"],
    ["Enter, Escape", "Into a step's form, and out again"],
    ["Alt+↑, ↓", "Move it to the beat above or below"],
    ["Shift+click", "Select several steps"],
    ["Ctrl+D, F2", "Duplicate; rename"],
    ["Delete", "Delete the step, edge or part"],
  ],
  Events: TREE_KEYS,
  Characters: TREE_KEYS,
};
