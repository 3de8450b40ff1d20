import {
  advance,
  areaOf,
  between,
  boundsOf,
  circle,
  contains,
  deepestInset,
  distance,
  edgesOf,
  heartOf,
  inset,
  type Point,
  type Point3,
  type Region,
  TURN,
} from "../common/geometry";
import { buildBuilding } from "./building";
import { entryOf, lookColor, lookWord, PALETTE, shade } from "./looks";
import { buildTrack } from "./railway";
import type { ObstacleJob } from "./site";

const BUILDING_FROM_METRES = 3;
const TALL_ENOUGH_TO_HIDE_METRES = 1.5;
const MAX_PLANTS = 120;
const BAR_METRES = 0.3;
const MAX_BARS = 400;
const SPRAY = "#dff1f4";

export const BUILDERS: Record<string, (job: ObstacleJob) => void> = {
  building: buildBuilding,
  wall: buildWall,
  hedge: buildHedge,
  planter: buildPlanter,
  fountain: buildFountain,
  water: buildPond,
  railing: buildRailing,
  embankment: buildEmbankment,
  track: buildTrack,
};

export function buildObstacle(job: ObstacleJob): void {
  const fallback = job.height >= BUILDING_FROM_METRES ? buildBuilding : buildWall;
  (entryOf(BUILDERS, lookWord(job.look, "model")) ?? fallback)(job);
}

/** Leaves a footing in place if the rest is tall enough to be cut away. */
function occupyWhole(job: ObstacleJob, footing: string): void {
  const { site, kit, region, height } = job;
  kit.prism(shade(footing, 0.8), inset(region, -0.02), 0, Math.min(0.15, height / 2));
  site.occupy(job, height > TALL_ENOUGH_TO_HIDE_METRES ? "building" : "fixture", region, 0, height);
}

function buildWall(job: ObstacleJob): void {
  const { kit, look, region, height } = job;
  const stone = lookColor(look, "color", "#c9b79c");
  const underCoping = height * 0.92;
  occupyWhole(job, stone);
  kit.band(stone, region, 0, region, underCoping);
  kit.prism(shade(stone, 1.2), inset(region, -0.05), underCoping, height);
}

/** It follows the outline, whose two sides meet where the obstacle is thin. */
function buildRailing(job: ObstacleJob): void {
  const { site, kit, look, region, height } = job;
  const paint = lookColor(look, "color", PALETTE.iron);
  site.occupy(job, "fixture", region, 0, height);
  for (const [a, b] of inset(region, deepestInset(region, 0.095)).flatMap(edgesOf)) {
    const bars = site.isDetailed ? Math.min(Math.ceil(distance(a, b) / BAR_METRES), MAX_BARS) : 0;
    for (const z of [0.15, height * 0.85]) {
      kit.rod(paint, [...a, z], [...b, z], 0.05);
    }
    kit.box(paint, [...a, 0], [0.12, 0.12, height + 0.1]);
    for (let bar = 1; bar < bars; bar++) {
      const at = between(a, b, bar / bars);
      kit.rod(paint, [...at, 0], [...at, height], 0.035);
    }
  }
}

/** A wall that holds back a grassy bank. */
function buildEmbankment(job: ObstacleJob): void {
  const { kit, dice, region, height } = job;
  const foot = inset(region, deepestInset(region, 0.5));
  const run = deepestInset(foot, 4);
  const crest = inset(foot, run);
  const crestZ = height + run * 0.4;
  buildWall(job);
  kit.band(PALETTE.leaves[0], foot, height, crest, crestZ);
  kit.cap(PALETTE.leaves[2], crest, crestZ);
  for (const at of scatter(job, crest, 0.3)) {
    const size = dice.between(0.25, 0.5) * run;
    kit.ball(shade(dice.pick(PALETTE.leaves), 0.8), [...at, crestZ + size / 2], size, 1);
  }
}

function buildHedge(job: ObstacleJob): void {
  const { kit, look, region, height } = job;
  const leaves = lookColor(look, "color", PALETTE.leaves[3]);
  const top = inset(region, deepestInset(region, 0.15));
  occupyWhole(job, PALETTE.soil);
  kit.band(shade(leaves, 0.85), region, 0, region, height * 0.85);
  kit.band(leaves, region, height * 0.85, top, height);
  kit.cap(leaves, top, height);
  for (const at of scatter(job, top, 3)) {
    kit.ball(shade(leaves, job.dice.between(0.9, 1.25)), [...at, height - 0.05], [0.3, 0.3, 0.16]);
  }
}

function buildPlanter(job: ObstacleJob): void {
  const { kit, dice } = job;
  const height = Math.min(job.height, 0.6);
  const bed = buildBasin(job, height, 0.16);
  kit.cap(job.site.isDetailed ? PALETTE.soil : PALETTE.leaves[1], bed, height * 0.85);
  for (const at of scatter(job, bed, 7)) {
    const size = dice.between(0.18, 0.32);
    kit.ball(dice.pick(PALETTE.leaves), [...at, height + size * 0.3], size);
    kit.ball(dice.pick(PALETTE.blossoms), [...at, height + size * 1.2], 0.08);
  }
}

function buildPond(job: ObstacleJob): void {
  job.site.pools.push({ region: buildBasin(job, 0.12, 0.25), z: 0.05 });
}

function buildFountain(job: ObstacleJob): void {
  const { site, kit, region } = job;
  const waterZ = 0.38;
  const centre = heartOf(region);
  const reach = Math.max(deepestInset(region, 4), 0.4);
  const scale = Math.min(reach / 2.6, 1.25);
  site.pools.push({ region: buildBasin(job, 0.52, 0.32), z: waterZ });
  const tiers: Point[] = [
    [0.6, 0],
    [0.55, 0.3],
    [0.3, 0.45],
    [0.22, 0.95],
    [0.5, 1.1],
    [1.15, 1.32],
    [1.2, 1.45],
    [1.08, 1.45],
    [1, 1.36],
    [0.2, 1.36],
    [0.12, 1.95],
    [0.55, 2.15],
    [0.58, 2.24],
    [0.12, 2.22],
    [0.07, 2.5],
    [0.14, 2.62],
    [0, 2.8],
  ];
  const profile = tiers.map(([radius, z]): Point => [radius * scale, z * scale]);
  site.occupy(job, "fixture", [circle(centre, scale, 8)], 0, waterZ + 2.4 * scale);
  kit.lathe(
    shade(PALETTE.stone, 1.1),
    [...centre, waterZ - 0.05],
    profile,
    site.isDetailed ? 16 : 5,
  );
  const bowlZ = waterZ - 0.05 + 1.42 * scale;
  site.pools.push({ region: [circle(centre, 1.07 * scale, 16)], z: bowlZ });
  if (site.isDetailed) {
    buildJets(job, [...centre, bowlZ], 1.18 * scale, 1.85 * scale, waterZ);
    buildJets(job, [...centre, bowlZ + 0.8 * scale], 0.55 * scale, 0.9 * scale, bowlZ);
  }
}

/** Water that leaps from a lip of one radius, and lands at another. */
function buildJets(job: ObstacleJob, from: Point3, lip: number, landing: number, z: number): void {
  const jets = 12;
  const segments = 6;
  for (let jet = 0; jet < jets; jet++) {
    const along = (share: number): Point3 => [
      ...advance(from, (jet / jets) * TURN, lip + (landing - lip) * share),
      from[2] + (from[2] - z) * (0.35 * share - 1.35 * share * share),
    ];
    for (let segment = 0; segment < segments; segment++) {
      job.kit.rod(SPRAY, along(segment / segments), along((segment + 1) / segments), 0.022);
    }
    job.kit.ball(SPRAY, along(1), [landing * 0.08, landing * 0.08, 0.04]);
  }
}

/** A stone rim round the obstacle. Returns the region within it. */
function buildBasin(job: ObstacleJob, height: number, thickness: number): Region {
  const { site, kit, look, region } = job;
  const stone = lookColor(look, "color", PALETTE.stone);
  const lip = inset(region, -0.05);
  const inner = inset(region, deepestInset(region, thickness));
  site.occupy(job, "fixture", region, 0, height);
  kit.band(shade(stone, 0.9), region, 0, region, height * 0.8);
  kit.band(stone, lip, height * 0.8, lip, height);
  kit.band(shade(stone, 1.12), lip, height, inner, height);
  kit.band(shade(stone, 0.8), inner, height, inner, 0);
  return inner;
}

function scatter({ site, dice }: ObstacleJob, region: Region, perSquareMetre: number): Point[] {
  const { left, right, bottom, top } = boundsOf(region[0]);
  const count = site.isDetailed ? Math.min(areaOf(region[0]) * perSquareMetre, MAX_PLANTS) : 0;
  return Array.from(
    { length: Math.ceil(count) },
    (): Point => [dice.between(left, right), dice.between(bottom, top)],
  ).filter((point) => contains(region, point));
}
