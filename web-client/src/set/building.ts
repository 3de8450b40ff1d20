import { MathUtils } from "three";
import {
  advance,
  bearing,
  between,
  deepestInset,
  distance,
  edgesOf,
  heartOf,
  inset,
  type Point,
  type Region,
  TURN,
} from "../common/geometry";
import { buildFacade, type Style } from "./facade";
import { lookColor, PALETTE, shade } from "./looks";
import type { ObstacleJob } from "./site";

const STOREY_METRES = 3.1;
const PLINTH_METRES = 0.4;
const EAVES_METRES = 0.35;
const MAX_ROOF_RUN_METRES = 4.5;
const ROOF_SLOPE = 0.62;
const TILE_ROW_METRES = 0.45;

export function buildBuilding(job: ObstacleJob): void {
  const { site, kit, dice, look, region, height } = job;
  const storeys = Math.max(1, Math.floor(height / STOREY_METRES + 0.2));
  const wall = lookColor(look, "color", dice.pick(PALETTE.plasters));
  const style: Style = {
    storeys,
    storeyHeight: height / storeys,
    wall,
    paint: dice.pick(PALETTE.paints),
    hasShutters: dice.chance(0.6),
    hasShops: look?.shopfront === undefined ? dice.chance(0.35) : Boolean(look.shopfront),
  };
  const eaves = inset(region, -EAVES_METRES);
  const run = deepestInset(eaves, Math.min(MAX_ROOF_RUN_METRES, height * 0.6));

  // The plinth stays when the rest is cut away, to show where the building stands.
  kit.prism(shade(PALETTE.stone, 0.82), inset(region, -0.04), 0, Math.min(PLINTH_METRES, height));
  site.occupy(job, "building", region, 0, height + run * ROOF_SLOPE * 0.7);
  kit.band(PALETTE.trim, inset(region, -0.02), height - 0.4, eaves, height - 0.08);
  if (storeys > 1 && site.isDetailed) {
    const course = inset(region, -0.07);
    kit.prism(PALETTE.trim, course, style.storeyHeight, style.storeyHeight + 0.16);
  }
  buildRoof(job, eaves, run);
  for (const [a, b] of region.flatMap(edgesOf)) {
    const outwards = bearing(a, b) - TURN / 4;
    const middle = between(a, b, 0.5);
    kit.place(middle, outwards);
    buildFacade(job, style, distance(a, b));
    if (site.isDetailed && run > 2.5 && site.isOpen(advance(middle, outwards, 1))) {
      buildDormers(job, wall, distance(a, b) - 2 * run);
    }
  }
}

/** A hipped roof, which works on any outline: it climbs inwards until the slopes would meet. */
function buildRoof(job: ObstacleJob, eaves: Region, run: number): void {
  const { site, kit, dice, look, height } = job;
  const tiles = lookColor(look, "roof", dice.pick(PALETTE.roofs));
  const rows = site.isDetailed ? Math.max(1, Math.round(run / TILE_ROW_METRES)) : 1;
  const level = (row: number): [Region, number] => [
    inset(eaves, (run * row) / rows),
    height + (run * ROOF_SLOPE * row) / rows,
  ];
  const chimneyCorner = dice.pick([...eaves[0].keys()]);
  kit.band(shade(tiles, 0.6), eaves, height - 0.08, eaves, height);
  for (let row = 0; row < rows; row++) {
    const tone = rows === 1 ? 0.95 : (row % 2 === 0 ? 1 : 0.9) * dice.between(0.97, 1.03);
    kit.band(shade(tiles, tone), ...level(row), ...level(row + 1));
  }
  const [ridge, ridgeZ] = level(rows);
  kit.cap(shade(tiles, 0.8), ridge, ridgeZ);
  if (run > 1.5) {
    buildChimney(job, between(ridge[0][chimneyCorner], heartOf(ridge), 0.2), ridgeZ);
  }
}

function buildChimney({ site, kit }: ObstacleJob, at: Point, ridgeZ: number): void {
  kit.box("#b98f76", [...at, ridgeZ - 0.8], [0.65, 0.65, 1.7]);
  if (site.isDetailed) {
    kit.box(PALETTE.stone, [...at, ridgeZ + 0.9], [0.8, 0.8, 0.12]);
    kit.box(PALETTE.roofs[1], [...at, ridgeZ + 1], [0.26, 0.26, 0.32]);
  }
}

function buildDormers({ kit, height }: ObstacleJob, wall: string, room: number): void {
  const count = MathUtils.clamp(Math.floor(room / 3.5 + 0.9), 0, 12);
  for (let index = 0; index < count; index++) {
    const y = (index - (count - 1) / 2) * 3.5;
    kit.box(wall, [-1.4, y, height + 0.4], [1.7, 1.05, 1.15]);
    kit.box(PALETTE.roofs[3], [-1.4, y, height + 1.55], [2, 1.3, 0.1]);
    kit.panel(PALETTE.glass, [-0.53, y, height + 0.75], 0.65, 0.65);
  }
}
