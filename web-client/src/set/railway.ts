// What stands in a station, and along its line.
import { bearing, centreOf, distance, edgesOf, type Point, type Point3 } from "../common/geometry";
import { rectangle, spread } from "./kit";
import { lookColor, lookSize, PALETTE, shade } from "./looks";
import type { ObstacleJob, ThingJob } from "./site";

export const GAUGE_METRES = 1.44;
export const SIGNAL_ARM_Z = 4.3;

const SLEEPER_METRES = 0.7;
const MAX_SLEEPERS = 1000;
const RED = "#c8352b";
const PAINTWORK = "#2f6b5c";
const CANOPY = { length: 8, longest: 40, width: 4.6, eavesZ: 3.5, ridgeZ: 4.3 };
const CASES = ["#7a4a2c", "#39587a", "#a8743f", "#8c3f3a", "#4f6b52"];

/** One straight line, through the obstacle's middle and along its longest edge. */
export function buildTrack(job: ObstacleJob): void {
  const { site, kit, look, region } = job;
  const [edge] = edgesOf(region[0]).sort((a, b) => distance(...b) - distance(...a));
  const length = distance(...edge);
  site.occupy(job, "fixture", region, 0, 0.15);
  kit.place(centreOf(region[0]), bearing(...edge));
  const sleepers = site.isDetailed ? Math.min(length / SLEEPER_METRES, MAX_SLEEPERS) : 0;
  for (const x of spread(Math.ceil(sleepers), length)) {
    kit.box(lookColor(look, "color", "#6a4e38"), [x, 0, 0], [0.26, 2.4, 0.06]);
  }
  for (const y of spread(2, 2 * GAUGE_METRES)) {
    kit.box("#c9ced2", [0, y, 0], [length, 0.1, 0.16]);
  }
}

export function buildBuffer({ kit, look, depth, width, height }: ThingJob): void {
  const beam = depth / 2 - 0.15;
  kit.box(lookColor(look, "color", RED), [beam, 0, height - 0.45], [0.3, width, 0.45]);
  kit.box(PALETTE.trim, [beam, 0, height - 0.3], [0.32, width + 0.02, 0.15]);
  for (const y of spread(2, 2 * GAUGE_METRES)) {
    kit.box(PALETTE.iron, [beam - 0.2, y, 0], [0.16, 0.16, height]);
    kit.rod(PALETTE.iron, [-depth / 2, y, 0], [beam - 0.2, y, height - 0.1], 0.14);
    kit.disc(PALETTE.iron, [depth / 2 + 0.1, y, height - 0.22], 0.2, 0.25);
  }
}

export function buildSignalPost({ kit, height }: ThingJob): void {
  kit.box(PALETTE.iron, [0, 0, 0], [0.3, 0.3, 1]);
  kit.box(PALETTE.trim, [0, 0, 1], [0.2, 0.2, height - 1.2]);
  kit.ball(RED, [0, 0, height - 0.1], [0.14, 0.14, 0.22]);
  kit.rod(RED, [0.2, 0, 0.4], [0.5, 0, 1.25], 0.06);
}

/** About its pivot. */
export function buildSignalArm({ kit, look }: ThingJob): void {
  kit.box(lookColor(look, "color", RED), [0.15, 0.7, -0.18], [0.06, 1.7, 0.36]);
  kit.box(PALETTE.trim, [0.15, 1.2, -0.185], [0.08, 0.22, 0.37]);
  kit.disc("#3fae6a", [0.15, -0.35, 0], 0.2, 0.06);
}

export function buildBarrier({ kit, look, depth, width, height }: ThingJob): void {
  kit.box(lookColor(look, "color", PAINTWORK), [0, 0, 0], [depth, width, height - 0.06]);
  kit.box("#cfd4d8", [0, 0, height - 0.06], [depth + 0.06, width + 0.06, 0.06]);
  for (const x of spread(2, depth * 1.3)) {
    kit.box(PALETTE.brass, [x, 0, height], [0.22, width * 0.7, 0.04]);
  }
}

export function buildBarrierFlap({ kit }: ThingJob): void {
  kit.box(RED, [0, 0.62, 0.45], [0.04, 0.9, 0.45]);
  kit.box(PALETTE.trim, [0, 0.62, 0.62], [0.05, 0.9, 0.11]);
}

export function buildTicketMachine({ kit, look, depth, width, height }: ThingJob): void {
  const paint = lookColor(look, "color", RED);
  const front = depth / 2 + 0.01;
  kit.box(PALETTE.iron, [0, 0, 0], [depth - 0.08, width - 0.08, 0.12]);
  kit.box(paint, [0, 0, 0.12], [depth, width, height - 0.22]);
  kit.box(PALETTE.trim, [0.04, 0, height - 0.1], [depth + 0.12, width + 0.06, 0.1]);
  kit.glowing(1, () => kit.panel("#bfe6e0", [front, width * 0.1, 1.15], width * 0.55, 0.42));
  kit.panel(PALETTE.brass, [front, -width * 0.33, 1.15], 0.12, 0.42);
  kit.panel(PALETTE.iron, [front, 0, 0.55], width * 0.5, 0.2);
  for (const y of spread(4, width * 0.7)) {
    kit.box(PALETTE.trim, [front, y, 0.93], [0.05, 0.09, 0.09]);
  }
}

/** A glazed roof on one pillar. Set several in a row to cover a platform. */
export function buildCanopy(job: ThingJob): void {
  const { site, kit, look } = job;
  const { width, eavesZ, ridgeZ } = CANOPY;
  const paint = lookColor(look, "color", PAINTWORK);
  const length = Math.min(lookSize(look, "size") ?? CANOPY.length, CANOPY.longest);
  const slope = (x: number, side: number, lift = 0): [Point3, Point3] => [
    [x, 0, ridgeZ + lift],
    [x, (side * width) / 2, eavesZ + lift],
  ];
  kit.box(paint, [0, 0, 0], [0.3, 0.3, 0.9]);
  site.occupy(job, "canopy", [rectangle([0, 0], length, width)], eavesZ - 0.4, ridgeZ);
  kit.box(paint, [0, 0, 0.9], [0.16, 0.16, ridgeZ - 0.9]);
  kit.box(paint, [0, 0, ridgeZ], [length, 0.2, 0.12]);
  for (const side of [-1, 1]) {
    const hem = (side * width) / 2;
    kit.rod(paint, [0, 0, 2.5], [0, hem * 0.8, eavesZ + 0.08], 0.09);
    kit.rod(paint, [0, 0, 2.8], [side * 1.5, 0, ridgeZ - 0.05], 0.09);
    kit.sheet("#bcd8da", [...slope(-length / 2, side), ...slope(length / 2, side).reverse()]);
    kit.box(paint, [0, hem, eavesZ - 0.06], [length, 0.12, 0.14]);
    for (const x of spread(Math.ceil(length), length)) {
      kit.rod(PALETTE.trim, ...slope(x, side, 0.02), 0.07);
    }
    for (const x of spread(Math.ceil(length * 3), length)) {
      kit.box(PALETTE.trim, [x, hem, eavesZ - 0.42], [0.26, 0.04, 0.36]);
    }
  }
}

/** A barrow with cases piled on it. */
export function buildLuggage({ kit, dice, look, depth, width, height }: ThingJob): void {
  const deck = 0.32;
  const layer = (height - deck) / 2;
  const handle = (y: number): Point3 => [depth / 2 + 0.25, y, 1];
  kit.box(lookColor(look, "color", PAINTWORK), [0, 0, deck - 0.08], [depth, width, 0.08]);
  for (const [x, y] of rectangle([0, 0], depth * 0.7, width)) {
    kit.ball(PALETTE.iron, [x, y, 0.16], [0.17, 0.05, 0.17], 1);
  }
  for (const y of spread(2, width * 1.4)) {
    kit.rod(PALETTE.iron, [depth / 2, y, deck], handle(y), 0.04);
  }
  for (const [row, count] of [3, 2].entries()) {
    for (const x of spread(count, (depth * count) / 3)) {
      const [long, wide]: Point = [depth * 0.3, width * dice.between(0.65, 0.92)];
      const [foot, color] = [[x, 0, deck + row * layer] as const, dice.pick(CASES)];
      kit.box(color, foot, [long, wide, layer - 0.02]);
      kit.box(shade(color, 0.5), foot, [0.06, wide + 0.02, layer]);
    }
  }
}
