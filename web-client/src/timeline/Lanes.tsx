import { type ReactNode, useMemo } from "react";
import type { Mark } from "walkon-client";
import { spansOf } from "../reel/spans";
import { useTools } from "../studio/context";
import { useShownWorld, useSlice } from "../studio/hooks";
import { Lane } from "./Lane";
import { ShotLane } from "./ShotLane";
import { CommentLane } from "./takes/Comments";

export function Lanes(): ReactNode {
  return (
    <>
      <CommentLane />
      <ShotLane />
      <MarkLane label="Arcs" kind="arc" />
      <MarkLane label="Beats" kind="beat" />
      <MarkLane label="Edits" kind="edit" />
      <MarkLane label="Commands" kind="command" />
      <MarkLane label="Events" kind="step" />
    </>
  );
}

/** What there is room for when the timeline is folded: one on top of the other. */
export function FoldedLanes(): ReactNode {
  return (
    <>
      <MarkLane label="Arcs" kind="arc" />
      <MarkLane label="Beats" kind="beat" />
      <CommentLane />
    </>
  );
}

function MarkLane({ label, kind }: { label: string; kind: Mark["kind"] }): ReactNode {
  const world = useShownWorld();
  const marks = useSlice(useTools().reel, (state) => state.marks);
  const spans = useMemo(
    () => spansOf(marks, kind, (object) => world.titleOf(object)),
    [marks, kind, world],
  );
  return <Lane label={label} spans={spans} />;
}
