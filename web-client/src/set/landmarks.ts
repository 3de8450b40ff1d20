// The fixed things of a green or a training field, and an arch.
import { circle, inset, type Point, type Point3 } from "../common/geometry";
import { type Kit, rectangle } from "./kit";
import { lookColor, lookWord, PALETTE, shade } from "./looks";
import type { ThingJob } from "./site";

const STRAW = "#d9bd72";
const TARGET_RINGS = ["#f4efe2", "#30343a", "#4a8fc7", "#d6402f", "#f5cb3a"];
const ROPE = "#d8c49a";

export function buildTarget({ kit, height }: ThingJob): void {
  const radius = 0.58;
  const middle = height - radius;
  const disc = (x: number, size: number): Point3[] =>
    circle([0, middle], size, 20).map(([y, z]) => [x, y, z]);
  const [back, front] = [disc(-0.04, radius), disc(0.1, radius)];
  kit.face(STRAW, back.toReversed());
  kit.face(STRAW, front);
  for (const at of back.keys()) {
    const next = (at + 1) % back.length;
    kit.face(shade(STRAW, 0.85), [back[at], back[next], front[next], front[at]]);
  }
  for (const [ring, color] of TARGET_RINGS.entries()) {
    kit.face(color, disc(0.106 + ring * 0.006, 0.52 - ring * 0.105));
  }
  for (const foot of [
    [0.15, 0.5, 0],
    [0.15, -0.5, 0],
    [-0.6, 0, 0],
  ] as const) {
    kit.rod(PALETTE.darkWood, foot, [-0.1, 0, height - 0.1], 0.06);
  }
  kit.rod(PALETTE.darkWood, [0.1, 0.1, middle + 0.12], [0.6, 0.16, middle + 0.2], 0.018);
  kit.rod(PALETTE.trim, [0.5, 0.148, middle + 0.184], [0.62, 0.162, middle + 0.203], 0.05);
}

export function buildBell({ kit, look, width, height }: ThingJob): void {
  const span = Math.max(width - 0.14, 0.9);
  const beam = height - 0.5;
  const bell: Point[] = [
    [0, 0.1],
    [0.31, 0],
    [0.3, 0.05],
    [0.21, 0.16],
    [0.16, 0.42],
    [0.09, 0.5],
    [0.03, 0.52],
    [0.03, 0.6],
  ];
  buildFrame(kit, span, beam, height, 0.45);
  kit.lathe(lookColor(look, "color", "#d3a238"), [0, 0, beam - 0.62], bell, 12);
  kit.ball(PALETTE.iron, [0, 0, beam - 0.63], 0.055);
  kit.rod(ROPE, [0, 0, beam - 0.63], [0, 0, 0.85], 0.025);
}

export function buildWell({ kit, look, depth, width, height }: ThingJob): void {
  const radius = Math.max(Math.min(depth, width) / 2, 0.45);
  const stone = lookColor(look, "color", "#b5ab9a");
  const wall: Point[] = [
    [radius - 0.04, 0],
    [radius - 0.04, 0.68],
  ];
  const coping: Point[] = [
    [radius, 0.66],
    [radius, 0.8],
    [radius - 0.2, 0.8],
    [radius - 0.2, 0.45],
  ];
  const pail: Point[] = [
    [0, 0],
    [0.1, 0],
    [0.14, 0.24],
    [0, 0.2],
  ];
  kit.lathe(shade(stone, 0.8), [0, 0, 0], wall, 12);
  kit.lathe(stone, [0, 0, 0], coping, 12);
  kit.cap("#2f5566", [circle([0, 0], radius - 0.19, 12)], 0.5);
  buildFrame(kit, 2 * radius - 0.28, 1.65, height, radius);
  kit.rod(ROPE, [0, 0, 1.65], [0, 0, 1.25], 0.025);
  kit.lathe(PALETTE.wood, [0, 0, 1.05], pail, 8);
}

/** A way into the dark: the mouth of a tunnel or a subway, or a porch. */
export function buildArch({ kit, look, depth, width, height }: ThingJob): void {
  const stone = lookColor(look, "color", PALETTE.stone);
  const opening = (x: number, radius: number): Point3[] => {
    const spring = Math.max(height * 0.86 - width * 0.4, 0);
    const vault = circle([0, spring], radius, 20).slice(0, 11);
    return [[x, radius, 0], ...vault.map(([y, z]): Point3 => [x, y, z]), [x, -radius, 0]];
  };
  kit.box(stone, [0, 0, 0], [depth, width, height * 0.94]);
  kit.box(PALETTE.trim, [0, 0, height * 0.94], [depth + 0.24, width + 0.24, height * 0.06]);
  kit.box(shade(stone, 0.7), [0, 0, 0], [depth + 0.02, width + 0.1, height * 0.14]);
  if (lookWord(look, "roof")) {
    const eaves = [rectangle([0, 0], depth + 0.5, width + 0.5)];
    const run = Math.min(depth, width) / 2 + 0.24;
    kit.band(lookColor(look, "roof", stone), eaves, height, inset(eaves, run), height + run * 0.6);
  }
  kit.face(PALETTE.trim, opening(depth / 2 + 0.015, width * 0.44));
  kit.face("#1c1a1b", opening(depth / 2 + 0.03, width * 0.37));
}

/** Two posts and a beam, under a roof that reaches so far ahead and behind. */
function buildFrame(kit: Kit, span: number, beamZ: number, ridgeZ: number, reach: number): void {
  const end = span / 2 + 0.2;
  const eavesZ = ridgeZ - reach * 0.65;
  kit.rod(PALETTE.wood, [0, -span / 2, beamZ], [0, span / 2, beamZ], 0.11);
  for (const side of [-1, 1]) {
    kit.box(PALETTE.darkWood, [0, (side * span) / 2, 0], [0.12, 0.12, ridgeZ - 0.08]);
    kit.sheet(PALETTE.roofs[0], [
      [0, -end, ridgeZ],
      [side * reach, -end, eavesZ],
      [side * reach, end, eavesZ],
      [0, end, ridgeZ],
    ]);
  }
}
