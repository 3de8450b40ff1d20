import "./timeline.css";
import { type ReactNode, useEffect } from "react";
import { Button, Spacer } from "../controls";
import { ActionButton } from "../controls/ActionButton";
import { Divider } from "../controls/Divider";
import { ACTIONS } from "../studio/actions";
import { useRole, useTools } from "../studio/context";
import { useRemembered, useSlice } from "../studio/hooks";
import { useReel } from "../studio/playhead";
import { Branches } from "./Branches";
import { Replay, ReplayButton } from "./Replay";
import { Tracks } from "./Tracks";
import { Transport } from "./Transport";
import { TakeTools } from "./takes/TakeTools";

const HEIGHT = { least: 110, usual: 168, most: 480, step: 19 };
const ROOMY_WINDOW = "(min-width: 821px) and (min-height: 680px)";

/** Under the 3D view. It starts folded for those who are not authors, and in a small window. */
export function Timeline(): ReactNode {
  const { session, reel } = useTools();
  const { mode, marks, replaying } = useReel();
  const isAuthor = useRole("author");
  const isPlayingActor = useSlice(session, ({ played }) => played !== null);
  const isEdited = marks.some(({ kind, from }) => kind === "edit" && from > 0);
  const [choice, choose] = useRemembered<boolean | null>("timeline", null);
  const isOpen = choice ?? (isAuthor && matchMedia(ROOMY_WINDOW).matches);
  return (
    <section
      className="timeline"
      aria-label="Timeline"
      data-mode={mode}
      data-form={isPlayingActor ? "bar" : isOpen ? "open" : "folded"}
    >
      {isOpen && !isPlayingActor && <Edge />}
      <div className="bar">
        <Transport />
        {(isAuthor || mode === "take") && !isPlayingActor && <RangeButtons />}
        <Spacer />
        {isAuthor && mode === "live" && isEdited && <ReplayButton isBrief />}
        {isAuthor && mode !== "take" && <Branches />}
        <TakeTools />
        {!isPlayingActor && (
          <Button
            icon="chevron"
            className="unfold"
            hint={isOpen ? "Fold the timeline" : "Unfold the timeline"}
            onClick={() => choose(!isOpen)}
          />
        )}
      </div>
      {!isPlayingActor && <Tracks isOpen={isOpen} />}
      {replaying && <Replay to={replaying} onClose={() => reel.set({ replaying: null })} />}
    </section>
  );
}

function RangeButtons(): ReactNode {
  const { reel } = useTools();
  const { range } = useReel();
  return (
    <div className="roomy">
      <hr />
      <ActionButton action={ACTIONS.in} icon="in" />
      <ActionButton action={ACTIONS.out} icon="out" />
      {range && (
        <Button icon="close" hint="Clear in and out" onClick={() => reel.set({ range: null })} />
      )}
    </div>
  );
}

/** Dragged, it shares the height between the view and the lanes. */
function Edge(): ReactNode {
  const [height, setHeight] = useRemembered("timeline height", HEIGHT.usual);
  useEffect(() => document.body.style.setProperty("--timeline-height", `${height}px`), [height]);
  return (
    <Divider
      label="Timeline’s share of the page"
      orientation="horizontal"
      size={height}
      sizes={HEIGHT}
      sizeAt={({ currentTarget, clientY }) =>
        Math.round((currentTarget.parentElement?.getBoundingClientRect().bottom ?? 0) - clientY)
      }
      onResize={setHeight}
    />
  );
}
