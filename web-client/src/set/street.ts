// What stands in any street: seats, trees, lamps and the like.
import { advance, circle, type Point, type Point3, TURN } from "../common/geometry";
import { rectangle, spread } from "./kit";
import { lookColor, lookSize, PALETTE, shade } from "./looks";
import type { ThingJob } from "./site";

const SEAT_METRES = 0.45;
const LANTERN = "#f8ecc9";
const BARK = "#7d6650";

export function sketchWood({ kit, look, depth, width, height }: ThingJob): void {
  kit.box(lookColor(look, "color", PALETTE.wood), [0, 0, 0], [depth, width, height * 0.6]);
}

export function sketchLamp({ kit, height }: ThingJob): void {
  kit.box(PALETTE.iron, [0, 0, 0], [0.08, 0.08, height - 0.6]);
  kit.glowing(1, () => kit.box(LANTERN, [0, 0, height - 0.6], [0.3, 0.3, 0.4]));
}

/** Its slats span the whole width, so that seats side by side make one bench. */
export function buildSeat({ kit, look, depth, width }: ThingJob): void {
  const wood = lookColor(look, "color", PALETTE.wood);
  const back = -depth / 2;
  for (const x of spread(4, depth - 0.04)) {
    kit.box(wood, [x + 0.02, 0, SEAT_METRES - 0.035], [depth / 4 - 0.025, width, 0.035]);
  }
  for (const z of [0.56, 0.72]) {
    kit.box(wood, [back + 0.02 - (z - 0.56) * 0.15, 0, z], [0.03, width, 0.12]);
  }
  for (const y of [0.03 - width / 2, width / 2 - 0.03]) {
    kit.rod(PALETTE.iron, [back + 0.04, y, 0], [back - 0.04, y, 0.84], 0.04);
    kit.rod(PALETTE.iron, [-back - 0.04, y, 0], [-back - 0.06, y, 0.41], 0.04);
    kit.rod(PALETTE.iron, [back, y, 0.39], [-back - 0.04, y, 0.39], 0.04);
  }
}

export function buildTable({ kit, look, depth, width, height }: ThingJob): void {
  kit.box(lookColor(look, "color", PALETTE.trim), [0, 0, height - 0.04], [depth, width, 0.04]);
  for (const leg of rectangle([0, 0], depth - 0.14, width - 0.14)) {
    kit.box(PALETTE.iron, [...leg, 0], [0.04, 0.04, height - 0.04]);
  }
}

export function buildTree(job: ThingJob): void {
  const { site, kit, dice, look, height } = job;
  const size = Math.min(lookSize(look, "size") ?? 1, 3) * dice.between(0.92, 1.08);
  const leaves = lookColor(look, "color", dice.pick(PALETTE.leaves));
  const heart = height + 1.5 * size;
  const trunk: Point[] = [
    [0.26, 0],
    [0.17, 0.35],
    [0.13, height],
  ];
  if (site.isDetailed) {
    kit.prism(PALETTE.stone, [circle([0, 0], 0.56, 12)], 0, 0.03);
    kit.cap(PALETTE.soil, [circle([0, 0], 0.47, 12)], 0.04);
  }
  site.occupy(job, "canopy", [circle([0, 0], 2 * size, 8)], height, heart + 1.5 * size);
  if (!site.isDetailed) {
    kit.lathe(BARK, [0, 0, 0], [trunk[0], trunk[2]], 3);
    kit.ball(leaves, [0, 0, heart + 0.2 * size], [2.2 * size, 2.2 * size, 1.75 * size]);
    return;
  }
  const boughs = 7;
  kit.lathe(BARK, [0, 0, 0], trunk, 7);
  kit.ball(shade(leaves, 1.15), [0, 0, heart + 0.4 * size], 1.35 * size, 1);
  for (let bough = 0; bough < boughs; bough++) {
    const direction = ((bough + dice.between(0, 0.6)) / boughs) * TURN;
    const at = advance([0, 0], direction, dice.between(1, 1.35) * size);
    const tip: Point3 = [...at, heart + dice.between(-0.65, 0.25) * size];
    const radius = dice.between(0.75, 1.05) * size;
    kit.rod(BARK, [0, 0, height - 0.3], tip, 0.08);
    kit.ball(shade(leaves, dice.between(0.85, 1.15)), tip, [radius, radius, radius * 0.85], 1);
  }
}

export function buildLamp({ kit, height }: ThingJob): void {
  const neck = height - 0.65;
  const post: Point[] = [
    [0.14, 0],
    [0.12, 0.25],
    [0.075, 0.35],
    [0.07, 0.9],
    [0.045, 1],
    [0.035, neck - 0.1],
    [0.11, neck],
  ];
  const lantern: Point[] = [
    [0.1, 0],
    [0.19, 0.4],
  ];
  const hood: Point[] = [
    [0, 0.4],
    [0.25, 0.4],
    [0.05, 0.56],
    [0, 0.68],
  ];
  kit.lathe(PALETTE.iron, [0, 0, 0], post, 8);
  kit.glowing(1, () => kit.lathe(LANTERN, [0, 0, neck], lantern, 6));
  kit.lathe(PALETTE.iron, [0, 0, neck], hood, 6);
}

export function buildCrate({ kit, look, depth, width, height }: ThingJob): void {
  const wood = lookColor(look, "color", "#bf9a68");
  kit.box(shade(wood, 0.45), [0, 0, 0], [depth - 0.08, width - 0.08, height - 0.02]);
  for (const z of spread(3, height)) {
    kit.box(wood, [0, 0, z + height * 0.36], [depth - 0.04, width - 0.04, height * 0.29]);
  }
  for (const corner of rectangle([0, 0], depth - 0.07, width - 0.07)) {
    kit.box(shade(wood, 0.75), [...corner, 0], [0.07, 0.07, height + 0.01]);
  }
}

export function buildBarrel({ kit, look, depth, width, height }: ThingJob): void {
  const radius = Math.min(depth, width) / 2;
  const stave = (share: number, proud = 0): Point => [
    radius * (0.8 + 0.8 * share * (1 - share)) + proud,
    height * share,
  ];
  const staves = [0, 0.2, 0.5, 0.8, 1].map((share) => stave(share));
  kit.lathe(lookColor(look, "color", PALETTE.wood), [0, 0, 0], [...staves, [0, height - 0.02]], 12);
  for (const hoop of [0.17, 0.77]) {
    kit.lathe(PALETTE.iron, [0, 0, 0], [stave(hoop, 0.008), stave(hoop + 0.06, 0.008)], 12);
  }
}

export function buildStatue({ kit, look, depth, width, height }: ThingJob): void {
  const bronze = lookColor(look, "color", "#6f9486");
  const base = height * 0.42;
  const tall = height - base;
  const at = (x: number, y: number, z: number): Point3 => [x * tall, y * tall, base + z * tall];
  const robe: Point[] = [
    [0.17, 0],
    [0.1, 0.55],
    [0.14, 0.78],
    [0.03, 0.85],
  ];
  kit.box(shade(PALETTE.stone, 0.9), [0, 0, 0], [depth, width, base * 0.2]);
  kit.box(PALETTE.stone, [0, 0, 0], [depth * 0.68, width * 0.68, base * 0.9]);
  kit.box(PALETTE.trim, [0, 0, base * 0.9], [depth * 0.8, width * 0.8, base * 0.1]);
  const profile = robe.map(([radius, z]): Point => [radius * tall, z * tall]);
  kit.lathe(bronze, at(0, 0, 0), profile, 9);
  kit.ball(bronze, at(0, 0, 0.91), tall * 0.075, 1);
  kit.rod(bronze, at(0, -0.12, 0.76), at(0.24, -0.2, 1), tall * 0.055);
  kit.rod(bronze, at(0, 0.13, 0.77), at(0.06, 0.17, 0.46), tall * 0.055);
}
