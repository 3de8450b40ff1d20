import type { ReactNode } from "react";
import { type IconName, type ListItem, SearchList } from "../../controls";
import { useBoard, useBoardState, useSelected } from "./board";
import { isPlaced, type Kind } from "./pieces";

const KINDS: Readonly<Record<Kind, { icon: IconName; group: string }>> = {
  actor: { icon: "person", group: "Actors" },
  crowd: { icon: "people", group: "Crowds" },
  thing: { icon: "box", group: "Things" },
  building: { icon: "building", group: "Buildings" },
  wall: { icon: "wall", group: "Walls" },
  zone: { icon: "zone", group: "Zones" },
};

/** Everything that the file has on the stage. With Shift or Ctrl, a click adds to the selection. */
export function Outline(): ReactNode {
  const board = useBoard();
  const pieces = useBoardState("pieces");
  const selected = useSelected();
  const items = Object.entries(KINDS).flatMap(([kind, look]) =>
    pieces
      .filter((piece) => piece.kind === kind)
      .map(({ pointer, path, name, label }): ListItem => {
        const count = board.studio.draft.read<number>([...path, "count"]);
        const hint = count === undefined && label !== name ? label : "";
        return { ...look, value: pointer, label: name, hint, count, path };
      }),
  );
  const choose = (pointer: string, adds = false): void => {
    for (const piece of pieces.filter((each) => each.pointer === pointer)) {
      adds ? board.toggle(piece) : board.select([piece]);
      if (isPlaced(piece)) {
        board.showInView([piece]);
      }
    }
  };
  return (
    <SearchList
      label="Outline"
      items={items}
      chosen={selected.at(-1)?.pointer}
      onChoose={choose}
      empty="What you draw and place is listed here."
      propsFor={({ value }) => ({
        "aria-current": selected.some(({ pointer }) => pointer === value),
        onClick: ({ shiftKey, ctrlKey, metaKey }) => choose(value, shiftKey || ctrlKey || metaKey),
        onDoubleClick: () => board.frameOn(selected),
      })}
    />
  );
}
