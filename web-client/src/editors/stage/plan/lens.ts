// Which part of the ground the plan shows, and how large.
import { MathUtils } from "three";
import {
  type Bounds,
  centreOf,
  cornersOf,
  type Point,
  type Region,
} from "../../../common/geometry";

const MARGIN_PIXELS = 22;
const PIXELS_PER_METRE = { least: 0.05, most: 200 };
const STEPS_METRES = [0.05, 0.1, 0.25, 0.5, 1, 5, 10, 50, 100, 500];

export interface Focus {
  centre: Point;
  /** Pixels to the metre. */
  scale: number;
}

export interface Lens extends Focus {
  /** In pixels. */
  frame: Point;
}

export function focusOn(bounds: Bounds, [width, height]: Point): Focus {
  const { left, right, bottom, top } = bounds;
  const across = (width - 2 * MARGIN_PIXELS) / (right - left);
  const down = (height - 2 * MARGIN_PIXELS) / (top - bottom);
  return { centre: centreOf(cornersOf(bounds)), scale: bounded(Math.min(across, down)) };
}

function bounded(scale: number): number {
  return MathUtils.clamp(scale, PIXELS_PER_METRE.least, PIXELS_PER_METRE.most);
}

export function toPixels({ centre, scale, frame }: Lens, [x, y]: Point): Point {
  return [frame[0] / 2 + (x - centre[0]) * scale, frame[1] / 2 - (y - centre[1]) * scale];
}

export function toMetres({ centre, scale, frame }: Lens, [x, y]: Point): Point {
  return [centre[0] + (x - frame[0] / 2) / scale, centre[1] - (y - frame[1] / 2) / scale];
}

export function sightOf(lens: Lens): Bounds {
  const [[left, top], [right, bottom]] = [toMetres(lens, [0, 0]), toMetres(lens, lens.frame)];
  return { left, right, bottom, top };
}

/** The point stays where it is on the screen. */
export function zoomed({ centre, scale }: Focus, factor: number, [x, y] = centre): Focus {
  const next = bounded(scale * factor);
  const share = scale / next;
  return { centre: [x + (centre[0] - x) * share, y + (centre[1] - y) * share], scale: next };
}

/** The smallest round length that takes up so many pixels. */
export function stepOf({ scale }: Focus, pixels: number): number {
  return STEPS_METRES.find((metres) => metres * scale >= pixels) ?? 1000;
}

/** For what is drawn in metres. */
export function transformOf(lens: Lens): string {
  return `translate(${toPixels(lens, [0, 0])}) scale(${lens.scale} ${-lens.scale})`;
}

export function traceOf(region: Region, isClosed = true): string {
  return region.map((ring) => `M${ring.join("L")}${isClosed ? "Z" : ""}`).join("");
}
