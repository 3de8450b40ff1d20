import { memo, type ReactNode } from "react";
import { advance, overlap, TURN } from "../../../common/geometry";
import { colorOf } from "../../../studio/company";
import { useSlice } from "../../../studio/hooks";
import { useBoard, useBoardState, useLens, useSelected } from "../board";
import { coverOf, extentOf, isPlaced, type Piece } from "../pieces";
import { tinted } from "../tints";
import { captionsOf, radiusAt } from "./captions";
import { type Lens, sightOf, toPixels, traceOf } from "./lens";

const MOST_DRAWN = 2000;
const MOST_THINGS_NAMED = 20;
const NOSE_PIXELS = { long: 5, wide: 7 };

/** The file's own entries. In pixels. */
export const Pieces = memo(function Pieces(): ReactNode {
  const lens = useLens();
  const selected = new Set(useSelected().map(({ pointer }) => pointer));
  const altered = new Map(useBoardState("altered").map((piece) => [piece.home, piece]));
  const colleagues = useSlice(useBoard().studio.company, (state) => state.colleagues);
  const watchers = new Map(
    colleagues.flatMap(({ player, selection }) => selection.map((at) => [at, colorOf(player)])),
  );
  const sight = sightOf(lens);
  const shown = useBoardState("pieces")
    .map((piece) => {
      const { region, at, heading } = altered.get(piece.home) ?? piece;
      return altered.has(piece.home) ? { ...piece, region, at, heading } : piece;
    })
    .filter((piece) => isPlaced(piece) && overlap(extentOf([piece]), sight))
    .filter((piece, index) => index < MOST_DRAWN || selected.has(piece.pointer));
  const things = shown.filter(({ kind }) => kind === "thing");
  // What is drawn on top is named first.
  const named = [
    ...shown.filter(({ pointer }) => selected.size === 1 && selected.has(pointer)),
    ...shown.filter(({ kind, isCovered }) => kind !== "thing" && !isCovered).toReversed(),
    ...(things.length <= MOST_THINGS_NAMED ? things : []),
  ];
  return (
    <>
      {shown.map((piece) => (
        <Shape
          key={piece.pointer}
          {...{ piece, lens }}
          isSelected={selected.has(piece.pointer)}
          watcher={watchers.get(piece.pointer)}
        />
      ))}
      {captionsOf(named, lens).map(({ piece, at: [x, y] }) => (
        <text key={piece.pointer} className={piece.kind} x={x} y={y}>
          {piece.label}
        </text>
      ))}
    </>
  );
});

interface ShapeProps {
  piece: Piece;
  lens: Lens;
  isSelected: boolean;
  /** The colour of a colleague who has it selected. */
  watcher?: string;
}

const Shape = memo(function Shape(props: ShapeProps): ReactNode {
  const { piece, lens, isSelected, watcher } = props;
  const { kind, at, heading = 0, footprint, color } = piece;
  const radius = radiusAt(lens);
  const [x, y] = toPixels(lens, at ?? [0, 0]);
  const trace =
    at && !footprint
      ? `M${x - radius},${y}a${radius},${radius} 0 1 0 0,-0.01Z`
      : traceOf(coverOf(piece).map((ring) => ring.map((point) => toPixels(lens, point))));
  const reach = footprint ? (footprint[0] / 2) * lens.scale : radius;
  const nose = [-0.5, 0, 0.5].map((side) =>
    advance(
      [x, y],
      (-heading / 360) * TURN + (side * NOSE_PIXELS.wide) / (reach + 1),
      reach + (side ? 1 : NOSE_PIXELS.long),
    ),
  );
  return (
    <g
      className={`piece ${kind}`}
      style={tinted(color)}
      data-tinted={color !== undefined}
      data-covered={piece.isCovered}
      data-selected={isSelected}
    >
      {watcher && <path className="watched" d={trace} style={{ stroke: watcher }} />}
      {at && (kind === "actor" || isSelected) && <path className="nose" d={traceOf([nose])} />}
      <path d={trace} />
    </g>
  );
});
