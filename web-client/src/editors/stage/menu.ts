import type { Point } from "../../common/geometry";
import type { MenuItem } from "../../controls";
import type { Board } from "./board";
import { copy, duplicate, paste } from "./clippings";
import { discard } from "./deleting";
import { isPlaced, middleOf, turnedBy } from "./pieces";

/** What can be done to the selection. `at` is where a paste would go. */
export function menuFor(board: Board, at: Point | null = null): MenuItem[] {
  const placed = board.selected.filter(isPlaced);
  const disabled = board.selected.length === 0;
  const turn = (label: string, degrees: number): MenuItem => ({
    label,
    icon: degrees > 0 ? "undo" : "redo",
    disabled: placed.length === 0,
    run: () => board.commit(turnedBy(placed, degrees)),
  });
  return [
    { label: "Duplicate", icon: "plus", hint: "Ctrl+D", disabled, run: () => duplicate(board) },
    { label: "Copy", icon: "copy", hint: "Ctrl+C", disabled, run: () => copy(board) },
    { label: "Paste", icon: "download", hint: "Ctrl+V", run: () => paste(board, at) },
    turn("Turn left", 90),
    turn("Turn right", -90),
    {
      label: "Show in 3D",
      icon: "eye",
      run: () => board.studio.view.flyTo(placed.length > 0 ? middleOf(placed) : (at ?? undefined)),
    },
    { label: "Delete", icon: "trash", isGrave: true, disabled, run: () => discard(board) },
  ];
}
