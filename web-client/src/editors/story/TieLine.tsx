import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import type { ReactNode } from "react";
import type { Point } from "../../common/geometry";
import { Button } from "../../controls";
import { listOf } from "../../editing/format";
import type { Tie } from "./order";
import { pathThrough } from "./routes";
import type { Script } from "./script";
import { useWriter } from "./writer";

export type TieEdge = Edge<
  { script: Script; tie: Tie; corners: Point[]; isLit: boolean; isSelected: boolean },
  "tie"
>;

/** A sequence edge ends in an arrow, and a termination edge in a bar at the step that it stops. */
export function TieLine({ data }: EdgeProps<TieEdge>): ReactNode {
  const writer = useWriter();
  if (!data) {
    return null;
  }
  const { script, tie, corners, isLit, isSelected } = data;
  const [[beforeX, beforeY], [x, y]] = corners.slice(-2);
  const isOwn = listOf(script.own.get(tie.step)?.[tie.kind]).includes(tie.other);
  const bar = x + 3 * Math.sign(beforeX - x);
  return (
    <g className={`tie ${tie.kind}`} data-lit={isLit} data-selected={isSelected} data-own={isOwn}>
      <BaseEdge path={pathThrough(corners)} interactionWidth={14} />
      <path
        className="tip"
        d={tie.kind === "after" ? `M${x - 4} ${y - 6}l4 5l4 -5` : `M${bar} ${y - 5}v10`}
      />
      {isSelected && isOwn && (
        <EdgeLabelRenderer>
          <Button
            icon="close"
            hint="Delete this edge"
            className="untie"
            style={{ left: beforeX, top: beforeY }}
            onClick={() => writer.untie(tie)}
          />
        </EdgeLabelRenderer>
      )}
    </g>
  );
}
