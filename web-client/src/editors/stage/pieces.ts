// The entries of the world file that the plan shows, in one form.

import { type Bounds, boundsOf, centreOf, type Point, type Region } from "../../common/geometry";
import type { Catalogue } from "../../editing/catalogue";
import { type Change, set } from "../../editing/changes";
import {
  entriesOf,
  namesOf,
  type ObjectEntry,
  type ObstacleEntry,
  type WorldFile,
} from "../../editing/format";
import { isSame, type Path, pathOf, pointerOf } from "../../editing/json";
import { lookOf, lookOfType } from "../../editing/looks";
import { rounded, tidy } from "../../editing/rounding";
import { rectangle } from "../../set/kit";
import { entryOf, lookColor, lookWord } from "../../set/looks";
import { SURFACES } from "../../set/surfaces";
import { plus, regionOfWall, turned, type Wall, wallOf } from "./shapes";
import { surfaceColor, tintsOf } from "./tints";

export const OBSTACLES = ["ground", "obstacles"];

const OBSTACLE_COLORS = {
  hedge: "#6e9160",
  planter: "#86a35f",
  fountain: SURFACES.water.color,
  water: SURFACES.water.color,
};

export type Kind = "zone" | "crowd" | "building" | "wall" | "thing" | "actor";

/** An object has no region, and one that is left to chance has no `at` either. */
export interface Place {
  region: Region;
  wall?: Wall;
  at?: Point;
  heading?: number;
}

export interface Piece extends Place {
  kind: Kind;
  path: Path;
  pointer: string;
  /** The pointer of the entry that has its place, which for a crowd is its zone. */
  home: string;
  name: string;
  label: string;
  color?: string;
  footprint?: Point;
  /** A zone that a crowd stands for. */
  isCovered?: boolean;
}

type Sections = Pick<WorldFile, "zones" | "objects" | "crowds"> &
  Pick<WorldFile["ground"], "obstacles">;

/** In the order in which they are drawn. `typeOf` knows the members of families. */
export function piecesOf(
  { obstacles, zones, objects, crowds }: Sections,
  catalogue: Catalogue,
  typeOf: (name: string) => string | undefined,
): Piece[] {
  const crowded = new Set(entriesOf(crowds).map(([, { zone }]) => zone));
  return [
    ...entriesOf(zones).map(([name, zone]) => ({
      ...pieceAt("zone", ["zones", name]),
      region: ringsOf(zone),
      color: zone.look ? surfaceColor(lookOf(zone.look)) : undefined,
      isCovered: crowded.has(name),
    })),
    ...entriesOf(crowds).map(([name, { zone, title }]) => ({
      ...pieceAt("crowd", ["crowds", name], title),
      home: pointerOf(["zones", zone]),
      region: ringsOf(entryOf(zones ?? {}, zone)),
    })),
    ...entriesOf(obstacles).map(([name, entry]) => obstaclePiece(name, entry)),
    ...entriesOf(objects).map(([name, entry]) =>
      objectPiece(name, entry, entry.type ?? typeOf(name) ?? "actor", catalogue),
    ),
  ];
}

function pieceAt(kind: Kind, path: Path, title?: string): Piece {
  const [pointer, name] = [pointerOf(path), String(path.at(-1))];
  return { kind, path, pointer, home: pointer, name, label: title || name, region: [] };
}

export function ringsOf(
  shape: Pick<ObstacleEntry, "polygon" | "holes"> | null | undefined,
): Region {
  return shape ? [shape.polygon, ...(shape.holes ?? [])] : [];
}

function obstaclePiece(name: string, entry: ObstacleEntry): Piece {
  const look = lookOf(entry.look);
  const model = lookWord(look, "model");
  const region = ringsOf(entry);
  const wall = model === "wall" || model === "hedge" ? wallOf(region) : undefined;
  const color = lookColor(look, "color", entryOf(OBSTACLE_COLORS, model) ?? "") || undefined;
  return { ...pieceAt(wall ? "wall" : "building", [...OBSTACLES, name]), region, wall, color };
}

function objectPiece(name: string, entry: ObjectEntry, type: string, catalogue: Catalogue): Piece {
  const isActor = catalogue.kindOf(type) === "actor";
  const look = { ...lookOfType(catalogue, type), ...lookOf(entry.look) };
  return {
    ...pieceAt(isActor ? "actor" : "thing", ["objects", name], entry.title),
    at: entry.at ?? undefined,
    heading: typeof entry.heading === "number" ? entry.heading : 0,
    footprint: isActor ? undefined : (entry.footprint ?? catalogue.trait(type, "footprint")),
    color: isActor ? tintsOf(name, look)[0] : undefined,
  };
}

/** The layout that a name is one of the copies of. */
export function layoutOf(name: string, layouts: WorldFile["layouts"]): string | undefined {
  return namesOf(layouts).find(
    (layout) => name.startsWith(layout) && /^_\d+_\d+_/.test(name.slice(layout.length)),
  );
}

/** The name itself, unless it is like that of a family's member. */
export function familyOf(name: string): string {
  return name.replace(/_\d+$/, "");
}

export function isArea({ kind }: Piece): boolean {
  return kind === "zone" || kind === "crowd";
}

/** The ground that it covers. An actor or a loose thing is a point. */
export function coverOf({ region, at, heading = 0, footprint }: Piece): Region {
  if (!at) {
    return region;
  }
  return [footprint ? rectangle(at, ...footprint).map((each) => turned(each, at, heading)) : [at]];
}

export function middleOf(pieces: readonly Piece[]): Point {
  return centreOf(pieces.flatMap((piece) => (piece.at ? [piece.at] : skeletonOf(piece).flat())));
}

export function extentOf(pieces: readonly Piece[]): Bounds {
  return boundsOf(pieces.flatMap(coverOf).flat());
}

export function isPlaced({ at, region }: Piece): boolean {
  return at !== undefined || region.length > 0;
}

/** The lines whose corners an author moves. */
export function skeletonOf({ region, wall }: Place): Region {
  return wall ? [wall.spine] : region;
}

export function withSkeleton(piece: Piece, skeleton: Region): Piece {
  const region = skeleton.map((ring) => ring.map((point) => tidy(point)));
  return piece.wall ? withWall(piece, { ...piece.wall, spine: region[0] }) : { ...piece, region };
}

export function withWall(piece: Piece, wall: Wall): Piece {
  return { ...piece, wall, region: regionOfWall(wall) };
}

export function shifted(piece: Piece, by: Point): Piece {
  return mapped(piece, (point) => plus(point, by));
}

export function rotated(piece: Piece, pivot: Point, degrees: number): Piece {
  const heading = rounded(((((piece.heading ?? 0) + degrees) % 360) + 360) % 360, 1);
  const moved = mapped(piece, (point) => turned(point, pivot, degrees));
  return piece.at ? { ...moved, heading } : moved;
}

/** About their common middle. */
export function turnedBy(pieces: readonly Piece[], degrees: number): Piece[] {
  const pivot = middleOf(pieces);
  return pieces.map((piece) => rotated(piece, pivot, degrees));
}

/** About its south-west corner. */
export function resized(piece: Piece, [width, depth]: Point): Piece {
  const { left, right, bottom, top } = extentOf([piece]);
  return mapped(piece, ([x, y]) => [
    left + ((x - left) * width) / (right - left),
    bottom + ((y - bottom) * depth) / (top - bottom),
  ]);
}

function mapped(piece: Piece, map: (point: Point) => Point): Piece {
  const skeleton = skeletonOf(piece).map((ring) => ring.map(map));
  return { ...withSkeleton(piece, skeleton), at: piece.at && tidy(map(piece.at)) };
}

/** Only the keys that differ. */
export function changesToPiece(before: Piece, after: Piece): Change[] {
  const [was, now] = [before, after].map(keysOf);
  return Object.entries(now)
    .filter(([key, value]) => !isSame(value, Reflect.get(was, key)))
    .map(([key, value]) => set([...pathOf(after.home), key], value));
}

export function keysOf({ region: [polygon, ...holes], at, heading }: Place) {
  return {
    polygon,
    holes: holes.length > 0 ? holes : undefined,
    at,
    heading: heading || undefined,
  };
}
