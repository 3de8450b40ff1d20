import { memo, type ReactNode } from "react";
import {
  advance,
  contains,
  heartOf,
  overlap,
  type Point,
  regionOf,
  TURN,
} from "../../common/geometry";
import { useSlice } from "../../editing/hooks";
import { colorOf } from "../../together/company";
import { useBoard, useBoardState, useLens, useSelected } from "../board";
import { coverOf, extentOf, isArea, isPlaced, type Piece } from "../pieces";
import { tinted } from "./Backdrop";
import { type Lens, sightOf, toPixels, traceOf } from "./lens";
import { BODY_METRES } from "./snapping";

const MOST_DRAWN = 2000;
const MOST_LABELLED = 300;
const LEAST_BODY_PIXELS = 5.5;
const LETTER_PIXELS = 6;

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
  const isLabelled = (piece: Piece): boolean =>
    selected.has(piece.pointer)
      ? selected.size === 1 || piece.kind !== "thing"
      : shown.length <= MOST_LABELLED && piece.kind !== "thing" && !piece.isCovered;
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
      {shown.filter(isLabelled).map((piece) => (
        <Caption key={piece.pointer} {...{ piece, lens }} />
      ))}
    </>
  );
});

interface Props {
  piece: Piece;
  lens: Lens;
}

function radiusAt({ scale }: Lens): number {
  return Math.max(BODY_METRES * scale, LEAST_BODY_PIXELS);
}

/** `watcher` is the colour of a colleague who has it selected. */
const Shape = memo(function Shape(
  props: Props & { isSelected: boolean; watcher?: string },
): ReactNode {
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
    advance([x, y], (-heading / 360) * TURN + (side * 7) / (reach + 1), reach + (side ? 1 : 5)),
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

/** Under an object, in an area's corner or in a building's middle, if there is room. */
const Caption = memo(function Caption({ piece, lens }: Props): ReactNode {
  const { left, right, bottom, top } = extentOf([piece]);
  const hasRoom = (right - left) * lens.scale > piece.label.length * LETTER_PIXELS;
  const write = (place: Point, dy: number): ReactNode => {
    const [x, y] = toPixels(lens, place);
    return (
      <text className={piece.kind} x={x} y={y + dy}>
        {piece.label}
      </text>
    );
  };
  if (piece.at) {
    return write([piece.at[0], bottom], (piece.footprint ? 0 : radiusAt(lens)) + 9);
  }
  if (!hasRoom || piece.kind === "wall" || (top - bottom) * lens.scale < 2 * LETTER_PIXELS) {
    return null;
  }
  const [polygon, ...holes] = piece.region;
  const region = regionOf({ polygon, holes });
  const brow: Point = [(left + right) / 2, top - 20 / lens.scale];
  return write(isArea(piece) && contains(region, brow) ? brow : heartOf(region), 0);
});
