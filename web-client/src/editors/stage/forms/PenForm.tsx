import type { ReactNode } from "react";
import { Section } from "../../../controls";
import { type Pen, useBoard, useBoardState } from "../board";
import { WALL_METRES } from "../shapes";
import { ThicknessField } from "./fields";

const OUTLINING = "Drag a rectangle, or click corner by corner and end on the first.";
const ADVICE: Readonly<Record<Pen, readonly string[]>> = {
  building: [OUTLINING, "Afterwards it can be made a hedge, a fountain or a pond."],
  wall: ["Click along the wall, and double-click its end.", "End on its start to wall a place in."],
  zone: [OUTLINING, "A zone names an area, and can give it grass or another surface."],
  crowd: [
    OUTLINING,
    "It fills with people who stroll and talk. Then choose how many, and what else they do.",
  ],
};

/** While a shape is being drawn. */
export function PenForm({ pen }: { pen: Pen }): ReactNode {
  const board = useBoard();
  const wallMetres = useBoardState("wallMetres");
  return (
    <>
      <Section title="On the plan">
        {ADVICE[pen].map((text) => (
          <p key={text}>{text}</p>
        ))}
        {pen === "wall" && (
          <ThicknessField
            value={wallMetres}
            onChange={(metres = WALL_METRES.usual) => board.set({ wallMetres: metres })}
          />
        )}
      </Section>
      <Section title="Keys">
        <small>Hold Shift for straight lines, or Alt to draw without snapping.</small>
        <small>
          The arrows move the pen, Space puts a corner and Backspace takes it back. Enter finishes,
          and Escape gives up.
        </small>
      </Section>
    </>
  );
}
