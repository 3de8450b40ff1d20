import { useLayoutEffect, useRef } from "react";
import { isSame, isWithin, type Path, pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import { useSelection } from "../../studio/hooks";
import { type Branch, type Seat, seatAt } from "./blocks";

/** The selected block; or the branch whose end is selected, as a path that ends in "-". */
export function useSelected(
  home: Path,
  roots: readonly Branch[],
  seats: readonly Seat[],
  isOwnDoing: boolean,
): { seat?: Seat; slot?: Branch } {
  const { bench } = useTools();
  const selection = useSelection().at(-1) ?? "";
  const outer = pointerOf(home);
  const pointer = isWithin(selection, outer) ? selection.slice(outer.length) : "";
  const slot = [...roots, ...seats.flatMap(({ block }) => block.branches)].find(
    ({ path }) => pointerOf([...path, "-"]) === pointer,
  );
  const seat = slot ? undefined : seatAt(seats, pointer);

  // When a colleague or an undo shifts the blocks, the selection stays with its block.
  const last = useRef({ pointer, node: seat?.block.node, count: seats.length });
  useLayoutEffect(() => {
    const { node, ...before } = last.current;
    const isShifted = before.pointer === pointer && before.count !== seats.length;
    last.current = { pointer, node: seat?.block.node, count: seats.length };
    if (isShifted && !isOwnDoing && !isSame(node, seat?.block.node)) {
      const moved = seats.find(({ block }) => isSame(block.node, node));
      if (moved) {
        bench.select([...home, ...moved.block.path]);
      }
    }
  });
  return { seat, slot };
}
