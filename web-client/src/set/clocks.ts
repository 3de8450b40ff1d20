// Public clocks, whose hands follow the world's time of day.
import { Group, Mesh, MeshBasicMaterial, type Object3D, PlaneGeometry } from "three";
import { advance, bearing, type Point, type Point3, TURN, toStage } from "../common/geometry";
import type { Cutaway } from "./cutaway";
import { type Kit, rectangle } from "./kit";
import { lookColor, PALETTE, shade } from "./looks";
import type { Dial, ThingJob } from "./site";

const LEAST_HEAD_METRES = 1;
const HOUR_SECONDS = 3600;
/** Their sizes are in radii of the dial. */
const HANDS = [
  { length: 0.55, width: 0.12, seconds: 12 * HOUR_SECONDS },
  { length: 0.82, width: 0.08, seconds: HOUR_SECONDS },
];

/** Four dials on a post, or on a tower if its footprint is as wide as they are. */
export function buildClock(job: ThingJob): void {
  const { site, kit, look, depth, width, height } = job;
  const isTower = Math.min(depth, width) >= LEAST_HEAD_METRES;
  const side = isTower ? Math.min(depth, width) : LEAST_HEAD_METRES;
  const paint = lookColor(look, "color", isTower ? PALETTE.stone : PALETTE.iron);
  const neck = Math.max(height - side, 0);
  const top = neck + side;
  const square = (size: number): Point[][] => [rectangle([0, 0], size, size)];
  kit.prism(shade(paint, 0.8), square(isTower ? side + 0.1 : 0.34), 0, Math.min(1, neck));
  if (isTower) {
    site.occupy(job, "building", square(side), 0, top);
  }
  kit.prism(paint, square(isTower ? side : 0.16), 0, neck);
  kit.box(paint, [0, 0, neck], [side, side, side]);
  for (const z of isTower ? [neck / 2, neck, top] : [neck, top]) {
    kit.box(PALETTE.trim, [0, 0, z - side * 0.03], [side * 1.1, side * 1.1, side * 0.06]);
  }
  const roof = lookColor(look, "roof", "#4f8577");
  kit.band(roof, square(side * 1.16), top + side * 0.03, square(side * 0.4), top + side * 0.45);
  kit.band(roof, square(side * 0.4), top + side * 0.45, square(0.02), top + side * 1.05);

  const origin = kit.toWorld([0, 0]);
  const heading = bearing(origin, kit.toWorld([1, 0]));
  for (let face = 0; face < 4; face++) {
    const radians = heading + (face * TURN) / 4;
    const [out, z, radius] = [side / 2 + 0.05, neck + side / 2, side * 0.38];
    kit.place(origin, radians);
    buildDial(kit, [out, 0, z], radius);
    site.dials.push({
      at: [...kit.toWorld([out + 0.05, 0]), z],
      radians,
      radius,
      piece: kit.piece,
    });
  }
}

function buildDial(kit: Kit, [x, y, z]: Point3, radius: number): void {
  kit.disc(PALETTE.iron, [x - 0.04, y, z], radius * 1.1, 0.04);
  kit.glowing(0.8, () => kit.disc("#fdf8ea", [x - 0.02, y, z], radius, 0.04));
  for (let hour = 0; hour < 12; hour++) {
    const along = (share: number): Point3 => [
      x,
      ...advance([y, z], (hour / 12) * TURN, radius * share),
    ];
    kit.rod(PALETTE.iron, along(0.76), along(0.93), Math.min(radius * 0.06, 0.08));
  }
}

export class ClockHands {
  readonly object = new Group();
  private readonly hands: { hand: Object3D; seconds: number; piece: number }[] = [];

  constructor(
    dials: readonly Dial[],
    private readonly cutaway: Cutaway,
  ) {
    const material = new MeshBasicMaterial({ color: "#23272a" });
    for (const { at, radians, radius, piece } of dials) {
      for (const { length, width, seconds } of HANDS) {
        const shape = new PlaneGeometry(width, length + width).translate(
          0,
          (length - width) / 2,
          0,
        );
        const hand = new Mesh(shape.scale(radius, radius, 1), material);
        toStage(at, hand.position);
        hand.rotation.y = radians + TURN / 4;
        this.object.add(hand);
        this.hands.push({ hand, seconds, piece });
      }
    }
  }

  /** Given the seconds since midnight. */
  show(clock: number): void {
    for (const { hand, seconds, piece } of this.hands) {
      hand.visible = !this.cutaway.isGone(piece);
      hand.rotation.z = (-TURN * clock) / seconds;
    }
  }
}
