import { type DragEvent, useState } from "react";
import { canMove, type Gap, isSameGap, type Seat } from "./blocks";

/** A block of the tree, or the value of a piece of the palette. */
export type Cargo = Seat | string;

export interface Dragging {
  cargo: Cargo | null;
  /** Where a block is about to go. */
  marked: Gap | null;
  mark(gap: Gap | null): void;
  /** Spread this on what can be dragged. */
  handlersFor(cargo: Cargo): { onDragStart(event: DragEvent): void; onDragEnd(): void };
  /** Marks the gap, and allows a drop, if the cargo can go there. */
  hover(event: DragEvent, gap: Gap): void;
  drop(event: DragEvent): void;
}

export function useDragging(onDrop: (cargo: Cargo, gap: Gap) => void): Dragging {
  const [cargo, setCargo] = useState<Cargo | null>(null);
  const [marked, mark] = useState<Gap | null>(null);
  const end = (): void => {
    setCargo(null);
    mark(null);
  };
  return {
    ...{ cargo, marked, mark },
    handlersFor: (taken) => ({
      onDragStart({ dataTransfer }) {
        dataTransfer.setData(
          "application/x-block",
          typeof taken === "string" ? taken : taken.block.title,
        );
        setCargo(taken);
      },
      onDragEnd: end,
    }),
    hover(event, gap) {
      if (cargo === null) {
        return;
      }
      const fits = typeof cargo === "string" || canMove(cargo, gap);
      mark((old) => (fits ? (isSameGap(old, gap) ? old : gap) : null));
      // Or the blocks around would mark their own gaps.
      event.stopPropagation();
      if (fits) {
        event.preventDefault();
      }
    },
    drop(event) {
      event.preventDefault();
      if (marked && cargo) {
        onDrop(cargo, marked);
      }
      end();
    },
  };
}
