// The cars of a train, each about its own middle. They are built apart from the set, so that they can move.
import type { Point, Point3 } from "../common/geometry";
import { type Kit, type Paint, rectangle, spread } from "./kit";
import { lookColor, PALETTE, shade } from "./looks";
import { GAUGE_METRES } from "./railway";
import type { ThingJob } from "./site";

export const CAR_METRES = 12;
export const TRAIN_WIDTH = 2.9;
export const TRAIN_HEIGHT = 3.6;

const HALF = TRAIN_WIDTH / 2;
const SIDES = [-1, 1];
const LIVERY = "#2f6b4f";
const CREAM = "#f3e6c4";
const SOOT = "#2b2d30";
const VERMILION = "#c23b2c";
const STEAM = "#fbfaf7";
const DOOR = { width: 1.3, sill: 0.3, height: 2.25 };

/** Only its place is part of the set: cameras keep out of it, and a click finds it. */
export function reserveTrain(job: ThingJob): void {
  job.site.attach(job, "fixture", [rectangle([0, 0], job.depth, TRAIN_WIDTH)], 0, TRAIN_HEIGHT);
}

export function buildCarriage({ kit, look, depth }: ThingJob): void {
  const paint = lookColor(look, "color", LIVERY);
  const length = depth - 0.7;
  kit.box(SOOT, [0, 0, 0.6], [length - 0.4, TRAIN_WIDTH - 0.4, 0.3]);
  kit.box(shade(SOOT, 1.6), [0, 0, 0.9], [depth, 1.3, 1.9]);
  kit.box(paint, [0, 0, 0.85], [length, TRAIN_WIDTH, 0.85]);
  kit.box(PALETTE.brass, [0, 0, 1.64], [length + 0.02, TRAIN_WIDTH + 0.02, 0.06]);
  kit.box(CREAM, [0, 0, 1.7], [length, TRAIN_WIDTH, 1]);
  kit.box(paint, [0, 0, 2.7], [length, TRAIN_WIDTH, 0.2]);
  buildRoof(kit, lookColor(look, "roof", "#8b9096"), 0, length + 0.2, 2.9);
  for (const x of spread(6, length - 1)) {
    kit.box(shade(SOOT, 3), [x, 0, 3.3], [0.35, 0.35, 0.18]);
  }
  for (const door of doorsOf(depth)) {
    kit.box(
      shade(paint, 0.75),
      [door, 0, DOOR.sill],
      [DOOR.width + 0.14, TRAIN_WIDTH + 0.05, 2.35],
    );
    for (const along of SIDES) {
      kit.box(PALETTE.glass, [door + along * 0.32, 0, 1.7], [0.42, TRAIN_WIDTH + 0.08, 0.75]);
      kit.box(
        PALETTE.glass,
        [door + along * depth * 0.15, 0, 1.82],
        [depth * 0.12, TRAIN_WIDTH + 0.03, 0.74],
      );
      buildAxle(kit, SOOT, door + along * depth * 0.12, 0.42);
    }
  }
}

/** Laid over a carriage's doors while they are open. */
export function buildDoorways({ kit, depth }: ThingJob): void {
  for (const door of doorsOf(depth)) {
    kit.box("#33241c", [door, 0, DOOR.sill], [DOOR.width, TRAIN_WIDTH + 0.18, DOOR.height]);
    kit.box(PALETTE.brass, [door, 0, DOOR.sill - 0.1], [DOOR.width, TRAIN_WIDTH + 0.4, 0.1]);
  }
}

/** A steam engine, with its tender behind. */
export function buildEngine(job: ThingJob): void {
  const { kit, look, depth } = job;
  const paint = lookColor(look, "color", LIVERY);
  const at = (share: number): number => share * depth;
  kit.box(VERMILION, [at(0.13), 0, 1.05], [at(0.68), TRAIN_WIDTH - 0.2, 0.16]);
  kit.box(VERMILION, [at(0.47), 0, 0.65], [0.2, TRAIN_WIDTH - 0.2, 0.5]);
  kit.box(SOOT, [0, 0, 0.5], [at(0.94), GAUGE_METRES - 0.2, 0.6]);
  buildTender(kit, paint, at(-0.35), at(0.25));
  buildCab(kit, paint, at(-0.12), at(0.18));
  buildBoiler(kit, paint, at(-0.03), at(0.43));
  for (const share of [-0.05, 0.09, 0.23]) {
    buildAxle(kit, VERMILION, at(share), 0.76, HALF - 0.1);
  }
  buildAxle(kit, SOOT, at(0.4), 0.42);
  for (const side of SIDES) {
    kit.rod("#d5d9dc", [at(-0.05), side * HALF, 0.6], [at(0.34), side * HALF, 0.6], 0.11);
    kit.box(SOOT, [at(0.35), side * (HALF - 0.3), 0.4], [0.9, 0.66, 0.65]);
    drum(kit, "#d5d9dc", [at(0.47), side * 0.85, 0.9], 0.2, 0.4);
  }
}

function buildTender(kit: Kit, paint: string, x: number, length: number): void {
  kit.box(paint, [x, 0, 0.9], [length, TRAIN_WIDTH - 0.2, 1.5]);
  kit.box(PALETTE.brass, [x, 0, 2.2], [length + 0.04, TRAIN_WIDTH - 0.16, 0.07]);
  kit.ball(SOOT, [x, 0, 2.4], [length * 0.48, HALF - 0.2, 0.55], 1);
  for (const along of spread(2, length)) {
    buildAxle(kit, SOOT, x + along, 0.45, HALF - 0.2);
  }
}

function buildCab(kit: Kit, paint: string, x: number, length: number): void {
  kit.box(paint, [x, 0, 1.2], [length, TRAIN_WIDTH - 0.2, 1.9]);
  kit.box(PALETTE.glass, [x, 0, 2.2], [length * 0.62, TRAIN_WIDTH - 0.16, 0.68]);
  kit.box(PALETTE.glass, [x, 0, 2.45], [length + 0.04, TRAIN_WIDTH - 0.7, 0.45]);
  kit.box(PALETTE.brass, [x, 0, 1.6], [0.7, TRAIN_WIDTH - 0.15, 0.28]);
  buildRoof(kit, SOOT, x - 0.15, length + 0.7, 3.1);
}

function buildBoiler(kit: Kit, paint: string, from: number, to: number): void {
  const [z, radius] = [2.05, 0.88];
  const smokebox = to - 1.2;
  const chimney: Point[] = [
    [0.4, 0],
    [0.26, 0.25],
    [0.28, 0.85],
    [0.42, 1.05],
    [0, 1],
  ];
  drum(kit, paint, [from, 0, z], radius, smokebox - from);
  drum(kit, SOOT, [smokebox, 0, z], radius + 0.04, to - smokebox);
  drum(kit, shade(SOOT, 2), [to, 0, z], radius * 0.7, 0.12);
  for (const along of spread(4, smokebox - from)) {
    drum(kit, PALETTE.brass, [(from + smokebox) / 2 + along, 0, z], radius + 0.02, 0.08);
  }
  kit.ball(PALETTE.brass, [(from + smokebox) / 2, 0, z + radius], [0.42, 0.42, 0.55], 1);
  kit.ball(CREAM, [to, 0, z + radius + 0.1], 0.17, 1);
  kit.lathe(SOOT, [to - 0.6, 0, z + radius - 0.1], chimney);
  for (let puff = 0; puff < 4; puff++) {
    const heart: Point3 = [to - 0.7 - 0.3 * puff ** 1.7, 0.12 * (-1) ** puff, 4.2 + 0.42 * puff];
    kit.ball(STEAM, heart, 0.34 + 0.13 * puff, 1);
  }
}

function doorsOf(length: number): number[] {
  return spread(2, length);
}

function buildRoof(kit: Kit, paint: string, x: number, length: number, z: number): void {
  const ring = (width: number): Point[][] => [rectangle([x, 0], length, width)];
  kit.band(shade(paint, 0.85), ring(TRAIN_WIDTH + 0.1), z, ring(2.2), z + 0.28);
  kit.band(paint, ring(2.2), z + 0.28, ring(0.9), z + 0.42);
  kit.cap(paint, ring(0.9), z + 0.42);
}

function buildAxle(kit: Kit, paint: string, x: number, radius: number, reach = 1.05): void {
  for (const side of SIDES) {
    const hub: Point3 = [x, side * reach, radius + 0.1];
    kit.ball(SOOT, hub, [radius, 0.1, radius], 1);
    kit.ball(paint, hub, [radius * 0.8, 0.16, radius * 0.8], 1);
  }
}

/** A cylinder that lies ahead of the middle of its rear end. */
function drum(kit: Kit, paint: Paint, [x, y, z]: Point3, radius: number, length: number): void {
  kit.disc(paint, [x + length / 2, y, z], radius, length);
}
