import "./hand.css";
import type { ReactNode } from "react";
import type { World } from "../connection/world";
import { ActionButton } from "../controls/ActionButton";
import { ACTIONS } from "../studio/actions";
import { useStudio } from "../studio/context";
import type { Tool } from "../studio/view";
import type { Hand } from "./hand";
import { Palette } from "./Palette";

const ADVICE: Record<Tool, string> = {
  select: "Click anyone to see what they think, or to play as them.",
  hand: "Tap to touch. Drag someone or something to carry them. Drag the ground to look round.",
  draw: "Drag to draw a line on the ground.",
};

/** What the pointer does, and the palette. A world that is only for watching has it on demand. */
export function HandBar({ world, hand }: { world: World; hand: Hand }): ReactNode {
  const { tool, played } = useStudio();
  if (!world.scene.interactive && !world.hasPalette && tool === "select") {
    return null;
  }
  return (
    <section className="panel bar hand-bar" aria-label="Hand">
      <ActionButton action={ACTIONS.select} icon="pointer" pressed={tool === "select"}>
        Select
      </ActionButton>
      <ActionButton action={ACTIONS.hand} icon="hand" pressed={tool === "hand"}>
        Hand
      </ActionButton>
      <ActionButton action={ACTIONS.draw} icon="line" pressed={tool === "draw"}>
        Draw
      </ActionButton>
      {world.hasPalette && <hr />}
      <Palette world={world} hand={hand} />
      {(played === null || tool !== "select") && <p className="advice">{ADVICE[tool]}</p>}
    </section>
  );
}
