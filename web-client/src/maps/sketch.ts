// A world's file, reduced to a few coloured outlines.
import { boundsOf, contains, edgesOf, type Point, type Ring } from "../common/geometry";
import { groupBy } from "../common/lists";
import { Dice } from "../common/random";
import { entriesOf, type LayoutEntry, type LookEntry, listOf } from "../editing/format";
import { entryOf, lookColor, lookWord, PALETTE } from "../set/looks";
import { SURFACES } from "../set/surfaces";

/** More would not show at this size. */
const MAX_SHAPES = 4000;
const MAX_CELLS = 2500;
const MAX_EXTRAS = 150;
const BUILDING_METRES = 3;
export const SHADOW = "rgb(60 45 40 / 22%)";
/** How far a shadow falls for each metre of height. */
const SUN: Point = [0.2, -0.16];

const OBSTACLE_COLORS: Readonly<Record<string, string>> = {
  hedge: PALETTE.leaves[3],
  planter: PALETTE.leaves[0],
  fountain: SURFACES.water.color,
  water: SURFACES.water.color,
  wall: PALETTE.soil,
  railing: PALETTE.iron,
  embankment: PALETTE.leaves[0],
  track: PALETTE.darkWood,
};

type Block = NonNullable<LayoutEntry["blocks"][string]>;

/** An SVG path. */
export interface Stroke {
  color: string;
  outline: string;
}

function spelledOut(look: LookEntry | undefined): Readonly<Record<string, unknown>> {
  return typeof look === "string" ? { model: look } : (look ?? {});
}

export function surfaceColor(look: LookEntry | undefined): string {
  const surface = entryOf(SURFACES, lookWord(spelledOut(look), "model")) ?? SURFACES.paving;
  return lookColor(spelledOut(look), "color", surface.color);
}

function outlineOf({ polygon, holes }: { polygon: Ring; holes?: readonly Ring[] }): string {
  return [polygon, ...(holes ?? [])].map((ring) => `M${ring.join("L")}z`).join("");
}

/** Each wall sweeps a patch of ground. They are wound alike, so that none cuts a hole in another. */
function shadowOf({ polygon }: { polygon: Ring }, height: number): string {
  const cast = ([x, y]: Point): Point => [x + height * SUN[0], y + height * SUN[1]];
  return edgesOf(polygon)
    .map(([a, b]) => ((b[0] - a[0]) * SUN[1] > (b[1] - a[1]) * SUN[0] ? [a, b] : [b, a]))
    .map(([a, b]) => outlineOf({ polygon: [a, b, cast(b), cast(a)] }))
    .join("");
}

function dot([x, y]: Point, radius: number): string {
  return `M${x - radius},${y}a${radius},${radius} 0 1 0 0,-.001z`;
}

/** From the ground up. `grain` is the radius of the least dot that can be seen. */
export function sketch(block: Block, grain: number): Stroke[] {
  const floors = entriesOf(block.zones)
    .filter(([, zone]) => zone.look)
    .map(([, zone]) => ({ color: surfaceColor(zone.look), outline: outlineOf(zone) }));
  const solids = entriesOf(block.obstacles).map(([, obstacle], index) => {
    const look = spelledOut(obstacle.look);
    const isLow = (obstacle.height ?? BUILDING_METRES) < BUILDING_METRES;
    const own = entryOf(OBSTACLE_COLORS, lookWord(look, "model") ?? (isLow ? "wall" : undefined));
    const roof = PALETTE.roofs[index % PALETTE.roofs.length];
    return {
      color: lookColor(look, own ? "color" : "roof", own ?? roof),
      outline: outlineOf(obstacle),
    };
  });
  const dots = entriesOf(block.objects).flatMap(([, { at, type, count, in: zone }]): Stroke[] => {
    if (at) {
      const isTree = type === "tree";
      const color = isTree ? PALETTE.leaves[1] : PALETTE.darkWood;
      return [{ color, outline: dot(at, isTree ? Math.max(grain, 1.8) : grain * 1.2) }];
    }
    const ring = block.zones?.[zone ?? ""]?.polygon;
    return (ring ? scatter(ring, Math.min(count ?? 1, MAX_EXTRAS)) : []).map((point, index) => ({
      color: PALETTE.paints[index % PALETTE.paints.length],
      outline: dot(point, grain),
    }));
  });
  const shadows = entriesOf(block.obstacles).map(([, obstacle]) => ({
    color: SHADOW,
    outline: shadowOf(obstacle, obstacle.height ?? BUILDING_METRES),
  }));
  return [...floors.slice(0, MAX_SHAPES), ...[shadows, dots, solids].flatMap(merge)];
}

function merge(strokes: readonly Stroke[]): Stroke[] {
  return [...groupBy(strokes.slice(0, MAX_SHAPES), ({ color }) => color)].map(([color, alike]) => ({
    color,
    outline: alike.map(({ outline }) => outline).join(""),
  }));
}

function scatter(ring: Ring, count: number): Point[] {
  const { left, right, bottom, top } = boundsOf(ring);
  const dice = new Dice(String(ring));
  const points = Array.from(
    { length: count },
    (): Point => [dice.between(left, right), dice.between(bottom, top)],
  );
  return points.filter((point) => contains([ring], point));
}

/** Each letter of a layout, and the south-west corner of its cell. */
export function cellsOf({ map, cell, at, repeat }: LayoutEntry): { letter: string; at: Point }[] {
  const rows = listOf(map)
    .map((row) => [...row])
    .reverse();
  const width = Math.max(...rows.map((row) => row.length));
  const [across, up] = [width * (repeat?.[0] ?? 1), rows.length * (repeat?.[1] ?? 1)];
  return Array.from({ length: Math.min(across * up, MAX_CELLS) }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    return {
      letter: rows[row % rows.length][column % width],
      at: [(at?.[0] ?? 0) + column * cell[0], (at?.[1] ?? 0) + row * cell[1]],
    };
  });
}
