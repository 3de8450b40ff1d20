import type { Point, Point3 } from "../common/geometry";
import { buildAwning } from "./awning";
import { rectangle, spread } from "./kit";
import { entryOf, lookColor, lookWord, PALETTE, shade } from "./looks";
import type { Job, ThingJob } from "./site";

const COUNTER_METRES = 0.82;
const VENDOR_ROOM_METRES = 1.3;
const HEM_METRES = 2.35;
const RIDGE_METRES = 2.85;

interface Goods {
  colors: readonly string[];
  /** The radii of one item. */
  size: Point3;
  /** How far above the tray it stands, on a stem. */
  stem?: number;
}

export const GOODS: Record<string, Goods> = {
  fruit: { colors: ["#cf4436", "#eb962f", "#a9bd45", "#ecc94b"], size: [0.07, 0.07, 0.07] },
  vegetables: { colors: ["#6fa04c", "#dd7f35", "#6d4372", "#c94a3a"], size: [0.11, 0.07, 0.07] },
  flowers: { colors: PALETTE.blossoms, size: [0.08, 0.08, 0.06], stem: 0.22 },
  bread: { colors: ["#c98f4e", "#e0b678", "#9c6638"], size: [0.16, 0.07, 0.06] },
  cloth: { colors: [...PALETTE.awnings, PALETTE.canvas], size: [0.3, 0.08, 0.07] },
  fish: { colors: ["#a9bcc6", "#e09a86", "#7f98a8"], size: [0.19, 0.055, 0.035] },
};

export function buildStall(job: ThingJob): void {
  const { site, kit, dice, look, depth, width } = job;
  const color = lookColor(look, "color", dice.pick(PALETTE.awnings));
  const front = depth / 2 + 0.25;
  const back = -depth / 2 - VENDOR_ROOM_METRES;
  const ridge = (front + back) / 2;

  kit.box(PALETTE.darkWood, [0, 0, 0], [depth - 0.12, width - 0.12, COUNTER_METRES - 0.05]);
  if (site.isDetailed) {
    dressCounter(job, color);
  }

  const sides = site.isDetailed ? [-width / 2, width / 2] : [];
  const posts = sides.flatMap((y) => [depth / 2 - 0.04, back + 0.1].map((x): Point => [x, y]));
  for (const post of posts) {
    site.occupy(job, "fixture", [rectangle(post, 0.12, 0.12)], 0, HEM_METRES);
  }

  const cover = rectangle([ridge, 0], front - back, width + 0.3);
  site.occupy(job, "canopy", [cover], HEM_METRES - 0.1, RIDGE_METRES);
  for (const post of posts) {
    kit.box(PALETTE.darkWood, [...post, 0], [0.055, 0.055, HEM_METRES + 0.02]);
  }
  for (const y of sides) {
    kit.rod(PALETTE.darkWood, [front - 0.25, y, HEM_METRES], [back + 0.1, y, HEM_METRES], 0.04);
  }
  for (const hem of [front, back]) {
    buildAwning(job, color, 0, width + 0.3, [
      [ridge, RIDGE_METRES],
      [hem, HEM_METRES],
    ]);
  }
}

function dressCounter(job: ThingJob, cloth: string): void {
  const { kit, dice, look, depth, width } = job;
  for (const y of spread(Math.ceil(width / 0.22), width - 0.1)) {
    const plank = shade(PALETTE.wood, dice.between(0.85, 1.1));
    kit.panel(plank, [depth / 2 - 0.05, y, 0.05], 0.19, COUNTER_METRES - 0.1);
  }
  kit.box(cloth, [0, 0, COUNTER_METRES - 0.16], [depth, width, 0.16]);
  const goods = entryOf(GOODS, lookWord(look, "goods")) ?? dice.pick(Object.values(GOODS));
  const trays = Math.max(1, Math.round(width / 0.65));
  const trayWidth = (width - 0.1) / trays - 0.06;
  for (const [tray, y] of spread(trays, width - 0.1).entries()) {
    const color = goods.colors[tray % goods.colors.length];
    kit.box(shade(PALETTE.wood, 1.3), [0, y, COUNTER_METRES], [depth - 0.2, trayWidth, 0.07]);
    heap(job, goods, color, [0, y, COUNTER_METRES + 0.07], [depth - 0.26, trayWidth - 0.04]);
  }
}

/** Fills a tray, given the middle of its floor. */
function heap(
  { kit, dice }: Job,
  { size, stem = 0 }: Goods,
  color: string,
  [trayX, trayY, floor]: Point3,
  [depth, width]: readonly [number, number],
): void {
  if (stem > 0) {
    kit.ball(PALETTE.leaves[3], [trayX, trayY, floor + stem / 3], [depth / 1.8, width / 1.7, stem]);
  }
  for (const x of spread(Math.max(1, Math.round(depth / size[0] / 2.1)), depth)) {
    for (const y of spread(Math.max(1, Math.round(width / size[1] / 2.1)), width)) {
      const z = floor + size[2] * dice.between(0.4, 1) + stem * dice.between(0.7, 1.2);
      kit.ball(shade(color, dice.between(0.85, 1.15)), [trayX + x, trayY + y, z], size);
    }
  }
}

export function buildCart(job: ThingJob): void {
  const { kit, dice, look, depth, width } = job;
  const wheel = 0.36;
  kit.box(lookColor(look, "color", PALETTE.wood), [0, 0, 0.48], [depth, width - 0.16, 0.3]);
  const goods = entryOf(GOODS, lookWord(look, "goods")) ?? GOODS.vegetables;
  heap(job, goods, dice.pick(goods.colors), [0, 0, 0.78], [depth - 0.15, width - 0.3]);
  for (const y of [0.04 - width / 2, width / 2 - 0.04]) {
    const rim = (spoke: number): Point3 => [
      Math.cos((spoke * Math.PI) / 6) * wheel - depth / 6,
      y,
      Math.sin((spoke * Math.PI) / 6) * wheel + wheel,
    ];
    for (let spoke = 0; spoke < 12; spoke++) {
      kit.rod(PALETTE.darkWood, rim(spoke), rim(spoke + 1), 0.055);
      kit.rod(PALETTE.wood, rim(spoke), [-depth / 6, y, wheel], 0.02);
    }
    kit.box(PALETTE.darkWood, [depth / 2 - 0.1, y * 0.7, 0], [0.06, 0.06, 0.5]);
    kit.rod(PALETTE.darkWood, [0, y * 0.7, 0.5], [depth / 2 + 0.35, y * 0.7, 0.68], 0.045);
  }
}
