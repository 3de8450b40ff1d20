// Names on the plan, wherever there is room for them. In pixels.
import {
  type Bounds,
  contains,
  heartOf,
  overlap,
  type Point,
  regionOf,
} from "../../../common/geometry";
import { extentOf, isArea, type Piece } from "../pieces";
import { type Lens, toPixels } from "./lens";
import { BODY_METRES } from "./snapping";

const MOST_CAPTIONS = 150;
const LEAST_BODY_PIXELS = 5.5;
const LETTER_PIXELS = { across: 6.2, down: 12 };
const BROW_PIXELS = 20;

export interface Caption {
  piece: Piece;
  at: Point;
}

/** Of an actor, or a loose thing. */
export function radiusAt({ scale }: Lens): number {
  return Math.max(BODY_METRES * scale, LEAST_BODY_PIXELS);
}

/** Of two that would overlap, the earlier stays. */
export function captionsOf(pieces: readonly Piece[], lens: Lens): Caption[] {
  const taken: Bounds[] = [];
  return pieces.slice(0, MOST_CAPTIONS).flatMap((piece) => {
    const at = placeFor(piece, lens);
    if (!at) {
      return [];
    }
    const [dx, dy] = [(piece.label.length * LETTER_PIXELS.across) / 2, LETTER_PIXELS.down / 2];
    const box = { left: at[0] - dx, right: at[0] + dx, bottom: at[1] - dy, top: at[1] + dy };
    if (taken.some((other) => overlap(other, box))) {
      return [];
    }
    taken.push(box);
    return { piece, at };
  });
}

/** Under an object, at the top of an area, or in the middle of a building. */
function placeFor(piece: Piece, lens: Lens): Point | undefined {
  const { left, right, bottom, top } = extentOf([piece]);
  if (piece.at) {
    const [x, y] = toPixels(lens, [piece.at[0], bottom]);
    return [x, y + (piece.footprint ? 0 : radiusAt(lens)) + LETTER_PIXELS.down * 0.75];
  }
  const isWideEnough = (right - left) * lens.scale > piece.label.length * LETTER_PIXELS.across;
  if (piece.wall || !isWideEnough || (top - bottom) * lens.scale < LETTER_PIXELS.down) {
    return undefined;
  }
  const [polygon, ...holes] = piece.region;
  const region = regionOf({ polygon, holes });
  const brow: Point = [(left + right) / 2, top - BROW_PIXELS / lens.scale];
  return toPixels(lens, isArea(piece) && contains(region, brow) ? brow : heartOf(region));
}
