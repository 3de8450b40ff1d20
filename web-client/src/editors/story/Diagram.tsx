import "@xyflow/react/dist/base.css";
import { type NodeChange, ReactFlow } from "@xyflow/react";
import { type ReactNode, useMemo, useRef } from "react";
import { pointerOf } from "../../editing/json";
import { useSelection, useSlice } from "../../studio/hooks";
import { BeatBand, type BeatNode } from "./BeatBand";
import { dataAround } from "./dragging";
import type { Box, Layout } from "./layout";
import { type Tie, tiesOf } from "./order";
import { areNeighbours, routeOf } from "./routes";
import { StepCard, type StepNode } from "./StepCard";
import type { Script } from "./script";
import { type TieEdge, TieLine } from "./TieLine";
import { tieInWords } from "./words";
import { useWriter } from "./writer";

const NODE_TYPES = { beat: BeatBand, step: StepCard };
const EDGE_TYPES = { tie: TieLine };

/** The page scrolls as any other does, and the keys and the selection are the studio's. */
const AT_REST = {
  panOnDrag: false,
  zoomOnScroll: false,
  zoomOnPinch: false,
  zoomOnDoubleClick: false,
  preventScrolling: false,
  autoPanOnConnect: false,
  connectOnClick: false,
  nodesDraggable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomActivationKeyCode: null,
};

const STEP_PREFIX = "step ";

interface DiagramProps {
  script: Script;
  layout: Layout;
  width: number;
  heights: ReadonlyMap<string, number>;
  aimedAt: number | null | undefined;
  onMeasure(heights: ReadonlyMap<string, number>): void;
  onReject(step: string): void;
}

export function Diagram(props: DiagramProps): ReactNode {
  const { script, layout, width, heights, aimedAt, onMeasure, onReject } = props;
  const writer = useWriter();
  /** The step and the handle from which an edge is being drawn. */
  const drawing = useRef<{ from: string; isSequence: boolean } | null>(null);

  const nodes = useMemo(
    () => nodesOf({ script, layout, width, heights, aimedAt, onReject }),
    [script, layout, width, heights, aimedAt, onReject],
  );
  const edges = useEdges(script, layout);
  const onNodesChange = (changes: Iterable<NodeChange>): void => {
    const news = [...changes].flatMap((change): [string, number][] =>
      change.type === "dimensions" && change.dimensions && change.id.startsWith(STEP_PREFIX)
        ? [[change.id.slice(STEP_PREFIX.length), change.dimensions.height]]
        : [],
    );
    if (news.some(([name, height]) => heights.get(name) !== height)) {
      onMeasure(new Map([...heights, ...news]));
    }
  };
  /** An edge may be let go anywhere on a step. */
  const tieTo = (target: EventTarget | null): Tie | undefined => {
    const to = dataAround(target, "step");
    const { from, isSequence } = drawing.current ?? {};
    if (from === undefined || to === undefined || to === from || !writer.steps.has(to)) {
      return undefined;
    }
    return isSequence
      ? { step: to, kind: "after", other: from }
      : { step: from, kind: "ends_with", other: to };
  };
  return (
    <div style={{ height: layout.height }}>
      <ReactFlow<BeatNode | StepNode, TieEdge>
        {...AT_REST}
        {...{ nodes, edges, onNodesChange }}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        proOptions={{ hideAttribution: true }}
        connectionRadius={0}
        onNodeMouseEnter={({ target }, node) => {
          writer.set({ hovered: node.type === "step" ? node.data.name : null });
          const tie = tieTo(target);
          const why = tie && writer.whyNotTie(tie);
          if (drawing.current) {
            writer.remark(why ?? (tie && tieInWords(script.steps, tie)), why !== undefined);
          }
        }}
        onNodeMouseLeave={() => writer.set({ hovered: null })}
        onNodeClick={({ target }, { type }) =>
          type === "beat" && !(target as Element).closest("header") && writer.select()
        }
        onEdgeClick={(_, { data }) => data && writer.selectTie(data.tie)}
        onConnectStart={(_, { nodeId, handleId }) => {
          drawing.current = {
            from: String(nodeId).slice(STEP_PREFIX.length),
            isSequence: handleId === "after",
          };
        }}
        onConnectEnd={(event) => {
          const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
          const tie = tieTo(document.elementFromPoint(clientX, clientY));
          drawing.current = null;
          if (tie) {
            void writer.tie(tie);
          }
        }}
      />
    </div>
  );
}

function nodesOf(props: Omit<DiagramProps, "onMeasure">): (BeatNode | StepNode)[] {
  const { script, layout, width, heights, aimedAt, onReject } = props;
  return layout.bands.flatMap((band): (BeatNode | StepNode)[] => [
    {
      id: `beat ${band.beat}`,
      type: "beat",
      position: { x: 0, y: band.y },
      width,
      height: band.height,
      measured: { width, height: band.height },
      zIndex: -1,
      data: { script, band, isAimedAt: aimedAt === band.beat },
    },
    ...[...layout.boxes]
      .filter(([name]) => band.steps.includes(name))
      .map(
        ([name, { x, y, width }]): StepNode => ({
          id: STEP_PREFIX + name,
          type: "step",
          position: { x, y },
          width,
          measured: heights.has(name) ? { width, height: heights.get(name) } : undefined,
          data: { script, name, onReject },
        }),
      ),
  ]);
}

function useEdges(script: Script, layout: Layout): TieEdge[] {
  const writer = useWriter();
  const selection = useSelection();
  const hovered = useSlice(writer, (state) => state.hovered);
  const inFocus = [hovered, ...writer.selectedSteps()];
  return tiesOf(script.steps).flatMap((tie): TieEdge[] => {
    const [from, to] = [tie.other, tie.step].map((name) => layout.boxes.get(name) as Box);
    const isLit = inFocus.includes(tie.step) || inFocus.includes(tie.other);
    const id = pointerOf(writer.pathOf(tie.step, tie.kind, tie.other));
    // Its card says what a step ends with, so a long edge need not always be drawn.
    if (tie.kind === "ends_with" && !isLit && !areNeighbours(from, to)) {
      return [];
    }
    const corners = routeOf(layout, tie.kind, from, to);
    return [
      {
        id,
        type: "tie",
        source: STEP_PREFIX + tie.other,
        sourceHandle: tie.kind,
        target: STEP_PREFIX + tie.step,
        ariaLabel: tieInWords(script.steps, tie),
        data: { script, tie, corners, isLit, isSelected: selection.includes(id) },
      },
    ];
  });
}
