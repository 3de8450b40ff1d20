// The bars above and below the plan.
import type { ReactNode } from "react";
import { inWords } from "../../common/words";
import { Button, Empty, type IconName, Spacer, Toolbar } from "../../controls";
import { usePart } from "../../studio/hooks";
import { type Tool, useBoard, useBoardState, useSelected } from "./board";
import { TOOL_KEYS } from "./keys";
import { isPlaced } from "./pieces";
import { TRACING } from "./tracing";

const TOOLS: readonly [keyof typeof TOOL_KEYS, IconName, string][] = [
  ["select", "pointer", "Select, move and turn"],
  ["building", "building", "Draw a building"],
  ["wall", "wall", "Draw a wall"],
  ["zone", "zone", "Draw a named area"],
  ["crowd", "people", "Fill an area with people"],
];

const OUTLINING = "Drag a rectangle, or click corner by corner.";
const HINTS: Readonly<Record<Tool, string>> = {
  select: "Click or drag to select. Scroll to zoom, and right-drag to pan.",
  building: OUTLINING,
  wall: "Click along the wall, or drag one stretch of it.",
  zone: OUTLINING,
  crowd: OUTLINING,
  measure: "Click two points of the floor plan whose distance you know.",
  slide: "Drag the floor plan into place.",
};

export function Tools(): ReactNode {
  const board = useBoard();
  const inHand = useBoardState("tool");
  const snaps = useBoardState("snaps");
  return (
    <Toolbar label="Stage tools">
      {TOOLS.map(([tool, icon, hint]) => (
        <Button
          key={tool}
          {...{ icon, hint }}
          shortcut={TOOL_KEYS[tool]}
          pressed={tool === inHand}
          onClick={() => board.take(tool)}
        >
          {inWords(tool)}
        </Button>
      ))}
      <Spacer />
      <Button
        icon="magnet"
        hint="Snap to the grid and to corners"
        pressed={snaps}
        onClick={() => board.set({ snaps: !snaps })}
      />
      <Button icon="minus" hint="Zoom out" shortcut="-" onClick={() => board.zoom(-1)} />
      <Button icon="plus" hint="Zoom in" shortcut="+" onClick={() => board.zoom(1)} />
      <Button icon="home" hint="Fit the plan" shortcut="0" onClick={() => board.frameOn([])} />
    </Toolbar>
  );
}

/** What can be done next, and where the pointer is. */
export function Status(): ReactNode {
  const tool = useBoardState("tool");
  const cursor = useBoardState("cursor");
  const isBegun = useBoardState("points").length > 0 && tool !== "measure";
  const isBoxing = useBoardState("isBoxing");
  const [first, ...others] = useSelected().filter(isPlaced);
  const selecting =
    first?.at || others.length > 0
      ? "Drag or use the arrow keys to move. The knob or R turns."
      : "Pull a corner or a side. Double-click to add or remove a corner.";
  const drawing =
    isBegun && !isBoxing ? "Click the next corner. Double-click or Enter finishes." : HINTS[tool];
  return (
    <div className="status">
      <small id="plan-hint">{tool === "select" && first ? selecting : drawing}</small>
      <small>{cursor && `${cursor[0]}, ${cursor[1]} m`}</small>
    </div>
  );
}

/** The first steps, over the plan of an empty world. */
export function Prompt(): ReactNode {
  const board = useBoard();
  const tool = useBoardState("tool");
  const hasPieces = useBoardState("pieces").length > 0;
  const hasBackdrop = [usePart(["layouts"]), usePart(TRACING)].some(Boolean);
  return (
    tool === "select" &&
    !hasPieces &&
    !hasBackdrop && (
      <Empty
        title="An empty stage"
        text="Draw a few buildings, drag characters in from the palette below, and outline a crowd."
      >
        <Button className="primary" onClick={() => board.take("building")}>
          Start drawing
        </Button>
      </Empty>
    )
  );
}
