// New entries, each with defaults that look right at once.
import { MathUtils } from "three";
import {
  advance,
  centreOf,
  contains,
  distance,
  type Point,
  type Region,
  type Ring,
} from "../../common/geometry";
import { Catalogue } from "../../editing/catalogue";
import { type Change, create, insert } from "../../editing/changes";
import type { Spread, WorldFile } from "../../editing/format";
import type { Path } from "../../editing/json";
import { tidy } from "../../editing/rounding";
import type { Board, Pen } from "./board";
import { livelyMix } from "./mixes";
import { coverOf, isArea, keysOf, OBSTACLES, type Piece } from "./pieces";
import { onGrid } from "./plan/snapping";
import { areaWithin, flawOf, regionOfWall } from "./shapes";

const BUILDING_METRES = 8;
const WALL_HEIGHT_METRES = 2.2;
const SQUARE_METRES_EACH = 10;
const PEOPLE = { least: 6, most: 200 };
const STROLL_METRES_PER_SECOND = 1.3;
const SPEED_SPREAD = 0.13;
const STRAYING = "Wander";
const ELBOW_ROOM_METRES = 1.8;
const PLACES_TRIED = 400;
const GOLDEN_RADIANS = 2.39996;

/** Makes what a pen has outlined, and selects it. Returns false, and says why, if it is unsound. */
export function makeShape(board: Board, pen: Pen, line: Ring, isClosed: boolean): boolean {
  const { draft, bench, session, view } = board.studio;
  const wall = { spine: line, thickness: board.get().wallMetres, isClosed };
  const region = pen === "wall" ? regionOfWall(wall) : [line];
  const flaw = flawOf(region);
  if (flaw) {
    session.complain(flaw);
    return false;
  }
  const { polygon, holes } = keysOf({ region });
  const parent = pen === "zone" ? ["zones"] : pen === "crowd" ? ["crowds"] : OBSTACLES;
  const path = [...parent, draft.freshName(parent, pen)];
  const changes = {
    zone: () => [create(path, { polygon })],
    crowd() {
      const zone = draft.freshName(["zones"], `${path.at(-1)}_area`);
      return [create(["zones", zone], { polygon }), ...crowdChanges(board, path, zone, region)];
    },
    building: () => [create(path, { polygon, height: BUILDING_METRES, look: "building" })],
    wall: () => [
      create(path, { polygon, ...(holes && { holes }), height: WALL_HEIGHT_METRES, look: "wall" }),
    ],
  };
  void draft.edit(...changes[pen]());
  view.get().vantage?.show(centreOf(line));
  bench.select(path);
  return true;
}

export function makeCrowdIn(board: Board, { name, region }: Piece): void {
  const { draft, bench } = board.studio;
  const path = ["crowds", draft.freshName(["crowds"], `${name}_crowd`)];
  void draft.edit(...crowdChanges(board, path, name, region));
  bench.select(path);
}

/** The crowd only directs whoever is in its zone, so people are made too. */
function crowdChanges(board: Board, path: Path, zone: string, region: Region): Change[] {
  const { draft } = board.studio;
  const room = Math.round(areaWithin(region) / SQUARE_METRES_EACH);
  const count = MathUtils.clamp(room, PEOPLE.least, PEOPLE.most);
  const world = draft.read<WorldFile>([]);
  const lacksLibrary = board.get().catalogue.library.events === undefined;
  const catalogue = new Catalogue({ ...world, use: "standard" });
  const mix = livelyMix(catalogue);
  return [
    ...(lacksLibrary ? [insert(["use"], "standard")] : []),
    peopleChange(board, zone, count, catalogue),
    create(path, { zone, ...(mix && { mix }) }),
  ];
}

export function peopleChange(
  board: Board,
  zone: string,
  count: number,
  catalogue = board.get().catalogue,
): Change {
  const { draft, session } = board.studio;
  const hasMembers = (name: string): boolean =>
    session.get().world?.idOf(`${name}_1`) !== undefined;
  const name = draft.freshName(["objects"], "extra", hasMembers);
  const speed = speedsAround(STROLL_METRES_PER_SECOND);
  // So that whoever is left outside the zone strolls until they are back in it.
  const routine = catalogue.events.has(STRAYING) ? STRAYING : null;
  return create(["objects", name], {
    type: "actor",
    count,
    in: zone,
    speed,
    ...(routine && { routine }),
  });
}

/** People who all walk at one speed look drilled. */
export function speedsAround(mean: number): Spread {
  return { between: tidy([mean * (1 - SPEED_SPREAD), mean * (1 + SPEED_SPREAD)]) };
}

/** Without a point, it goes on free ground near the middle of the plan. */
export function makeObject(board: Board, type: string, at = freePlace(board)): void {
  const { draft, bench, view } = board.studio;
  const path = ["objects", draft.freshName(["objects"], type)];
  void draft.edit(create(path, { type, at }));
  view.get().vantage?.show(at);
  bench.select(path);
  board.take("select");
}

function freePlace(board: Board): Point {
  const solids = board.get().pieces.filter((piece) => !isArea(piece));
  const isFree = (point: Point): boolean =>
    solids.every((piece) =>
      piece.at ? distance(piece.at, point) >= ELBOW_ROOM_METRES : !contains(coverOf(piece), point),
    );
  const spiral = Array.from({ length: PLACES_TRIED }, (_, turn) =>
    onGrid(board, advance(board.lens.centre, turn * GOLDEN_RADIANS, Math.sqrt(turn))),
  );
  return spiral.find(isFree) ?? spiral[0];
}
