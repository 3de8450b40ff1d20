// What stands in a shop or a bank, and the van outside it.
import { advance, type Point3, TURN } from "../common/geometry";
import { rectangle, spread } from "./kit";
import { lookColor, PALETTE, shade } from "./looks";
import type { ThingJob } from "./site";

const STEEL = "#9aa5ad";
const DOOR_METRES = 1.5;
const VAULT_DOOR_METRES = 2.1;

export function buildCounter({ kit, look, depth, width, height }: ThingJob): void {
  const wood = lookColor(look, "color", PALETTE.darkWood);
  kit.box(wood, [0, 0, 0], [depth - 0.12, width - 0.08, height - 0.06]);
  kit.box(PALETTE.trim, [0, 0, height - 0.06], [depth, width, 0.06]);
  for (const y of spread(4, width - 0.16)) {
    kit.panel(shade(wood, 1.4), [depth / 2 - 0.05, y, 0.18], width / 4 - 0.2, height - 0.4);
  }
  // A grille on each side of the window.
  for (const middle of [-width / 3, width / 3]) {
    kit.box(PALETTE.brass, [0, middle, height + 0.45], [0.03, width / 4, 0.03]);
    for (const y of spread(5, width / 4)) {
      kit.box(PALETTE.brass, [0, middle + y, height], [0.02, 0.02, 0.45]);
    }
  }
}

export function buildDesk({ kit, look, depth, width, height }: ThingJob): void {
  const wood = lookColor(look, "color", PALETTE.darkWood);
  for (const side of [-1, 1]) {
    kit.box(wood, [0, side * (width / 2 - 0.3), 0], [depth - 0.1, 0.5, height - 0.05]);
  }
  kit.box(shade(wood, 1.3), [0, 0, height - 0.05], [depth, width, 0.05]);
  kit.box("#5a2630", [0, 0, height], [depth * 0.75, width * 0.45, 0.01]);
  kit.box(PALETTE.canvas, [0, -width * 0.36, height], [0.32, 0.24, 0.07]);
  kit.box(PALETTE.brass, [-0.2, width * 0.36, height], [0.04, 0.04, 0.3]);
  kit.glowing(1, () => kit.box("#4f9a6a", [-0.15, width * 0.36, height + 0.3], [0.16, 0.3, 0.09]));
}

export function buildPallet({ kit, look, depth, width, height }: ThingJob): void {
  const wood = lookColor(look, "color", PALETTE.wood);
  kit.box(shade(wood, 0.5), [0, 0, 0], [depth - 0.1, width - 0.1, height - 0.04]);
  for (const y of spread(8, width)) {
    kit.box(wood, [0, y, height - 0.04], [depth, width / 10, 0.04]);
  }
}

export function buildAlarm({ kit, look, depth, width, height }: ThingJob): void {
  const red = lookColor(look, "color", "#c8352b");
  kit.box(PALETTE.iron, [0, 0, 0], [0.1, 0.1, height - 0.2]);
  kit.box(red, [0, 0, 1], [depth, width, 0.65]);
  kit.disc(PALETTE.brass, [depth / 2, 0, 1.35], width * 0.38, 0.1);
  kit.ball(red, [0, 0, height - 0.1], 0.13, 1);
}

export function buildDoorpost(job: ThingJob): void {
  buildPost(job, DOOR_METRES);
}

export function buildVaultPost(job: ThingJob): void {
  buildPost(job, VAULT_DOOR_METRES);
}

/** The doorway counts as solid, so that cameras look round the door and a click finds it. */
function buildPost(job: ThingJob, span: number): void {
  const { site, kit, depth, width, height } = job;
  kit.box(PALETTE.iron, [0, 0, 0], [depth + 0.04, width + 0.04, height]);
  site.attach(job, "fixture", [rectangle([0, span / 2], 0.1, span)], 0, height);
}

export function buildDoor({ kit, look, height }: ThingJob): void {
  const wood = lookColor(look, "color", "#7a4a2c");
  const middle = DOOR_METRES / 2 + 0.1;
  kit.box(wood, [0, middle, 0.03], [0.08, DOOR_METRES, height - 0.1]);
  kit.box("#cfe0e2", [0, middle, 1.2], [0.1, DOOR_METRES - 0.4, 0.6]);
  kit.box(shade(wood, 1.4), [0, middle, 0.22], [0.1, DOOR_METRES - 0.4, 0.65]);
  kit.ball(PALETTE.brass, [0, DOOR_METRES - 0.05, 1.02], [0.13, 0.05, 0.05]);
}

export function buildVaultDoor({ kit, look }: ThingJob): void {
  const steel = lookColor(look, "color", STEEL);
  const radius = VAULT_DOOR_METRES / 2;
  const hub: Point3 = [0, radius + 0.15, radius];
  kit.disc(shade(steel, 0.6), hub, radius, 0.26);
  kit.disc(steel, hub, radius * 0.85, 0.34);
  kit.disc(PALETTE.brass, hub, 0.13, 0.6);
  for (let spoke = 0; spoke < 6; spoke++) {
    const tip: Point3 = [0.26, ...advance([hub[1], hub[2]], (spoke / 6) * TURN, 0.48)];
    kit.rod(PALETTE.brass, [0.26, hub[1], hub[2]], tip, 0.05);
    kit.ball(PALETTE.brass, tip, 0.07);
  }
}

/** It has an open bed, so that its load shows. */
export function buildVan({ kit, look, depth, width, height }: ThingJob): void {
  const paint = lookColor(look, "color", "#35606b");
  const [floor, waist] = [0.4, 1.2];
  const cab = depth * 0.1;
  const bed = -depth * 0.27;
  kit.box(PALETTE.iron, [0, 0, floor - 0.08], [depth, width, 0.12]);
  kit.box(paint, [depth * 0.35, 0, floor], [depth * 0.26, width * 0.62, waist - floor - 0.05]);
  kit.panel(STEEL, [depth * 0.48 + 0.01, 0, floor + 0.1], width * 0.4, 0.55);
  kit.box(paint, [cab, 0, floor], [depth * 0.28, width * 0.9, waist - floor]);
  kit.box(PALETTE.glass, [cab, 0, waist], [depth * 0.26, width * 0.86, height - waist - 0.1]);
  kit.box(PALETTE.trim, [cab, 0, height - 0.1], [depth * 0.3, width * 0.92, 0.1]);
  for (const pillar of rectangle([cab, 0], depth * 0.26, width * 0.86)) {
    kit.box(paint, [...pillar, waist], [0.09, 0.09, height - waist - 0.1]);
  }
  kit.box(PALETTE.wood, [bed, 0, floor], [depth * 0.46, width * 0.88, 0.35]);
  for (const side of [-1, 1]) {
    kit.box(paint, [bed, side * width * 0.44, floor], [depth * 0.46, 0.07, 0.62]);
    kit.glowing(1, () => kit.ball("#f8ecc9", [depth * 0.46, side * width * 0.38, 0.9], 0.13, 1));
  }
  for (const [x, y] of rectangle([0, 0], depth * 0.64, width - 0.14)) {
    kit.ball("#26282b", [x, y, 0.4], [0.42, 0.16, 0.42], 1);
    kit.ball(PALETTE.trim, [x, y, 0.4], [0.2, 0.19, 0.2], 1);
  }
}
