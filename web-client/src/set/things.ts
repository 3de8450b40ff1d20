// The models that a thing may have, by the word in its look.
import { circle, type Point3 } from "../common/geometry";
import { buildClock } from "./clocks";
import {
  buildAlarm,
  buildCounter,
  buildDesk,
  buildDoor,
  buildDoorpost,
  buildPallet,
  buildVan,
  buildVaultDoor,
  buildVaultPost,
} from "./furniture";
import { buildArch, buildBell, buildTarget, buildWell } from "./landmarks";
import { entryOf, lookColor, PALETTE, shade } from "./looks";
import {
  buildBarrier,
  buildBarrierFlap,
  buildBuffer,
  buildCanopy,
  buildLuggage,
  buildSignalArm,
  buildSignalPost,
  buildTicketMachine,
  SIGNAL_ARM_Z,
} from "./railway";
import { buildSign } from "./signs";
import type { ThingJob } from "./site";
import { buildCart, buildStall } from "./stall";
import {
  buildBarrel,
  buildCrate,
  buildLamp,
  buildSeat,
  buildStatue,
  buildTable,
  buildTree,
  sketchLamp,
  sketchWood,
} from "./street";
import { CAR_METRES, reserveTrain, TRAIN_HEIGHT, TRAIN_WIDTH } from "./train";

export interface Model {
  build(job: ThingJob): void;
  /** A cheaper stand-in, for the distance. */
  sketch?(job: ThingJob): void;
  /** Depth, width and height, for a thing that has no footprint. */
  size: Point3;
  /** Whether it keeps that height, since people sit or lean on it. */
  hasFixedHeight?: boolean;
  /** How high its light is, when it is lit. */
  flameZ?: number;
  /** Builds a part that lies to its left, and swings back while its posture is `open`. */
  leaf?(job: ThingJob): void;
  /** The height of a leaf's pivot, if it rises instead. */
  pivotZ?: number;
  /** Props that are seen only in one posture. A look's `stock` names another prop. */
  display?: { posture: string; prop: string; places: readonly Point3[] };
}

function stocked(prop: string, ...places: Point3[]): Model["display"] {
  return { posture: "stocked", prop, places };
}

function padlocked(place: Point3): Model["display"] {
  return { posture: "locked", prop: "padlock", places: [place] };
}

export const MODELS: Record<string, Model> = {
  bench: { build: buildSeat, sketch: sketchWood, size: [0.5, 0.8, 0.85], hasFixedHeight: true },
  chair: { build: buildSeat, sketch: sketchWood, size: [0.5, 0.5, 0.85], hasFixedHeight: true },
  stall: { build: buildStall, size: [1, 2.6, 1], hasFixedHeight: true },
  table: { build: buildTable, size: [0.8, 0.8, 0.74], hasFixedHeight: true },
  cart: { build: buildCart, sketch: sketchWood, size: [1.6, 1, 0.9], hasFixedHeight: true },
  tree: { build: buildTree, size: [0.6, 0.6, 2.6], hasFixedHeight: true },
  lamp: {
    build: buildLamp,
    sketch: sketchLamp,
    size: [0.3, 0.3, 3.6],
    hasFixedHeight: true,
    flameZ: 3.15,
  },
  crate: { build: buildCrate, sketch: sketchWood, size: [0.6, 0.6, 0.55] },
  barrel: { build: buildBarrel, sketch: sketchWood, size: [0.6, 0.6, 0.85] },
  target: { build: buildTarget, size: [0.6, 1.2, 1.8], hasFixedHeight: true },
  bell: { build: buildBell, size: [0.6, 1.3, 2.7], hasFixedHeight: true },
  well: { build: buildWell, size: [1.5, 1.5, 2.6], hasFixedHeight: true },
  statue: { build: buildStatue, size: [1.2, 1.2, 3.2] },
  counter: {
    build: buildCounter,
    size: [0.8, 3, 1.05],
    hasFixedHeight: true,
    display: stocked("coin", [0.1, 0, 1.05]),
  },
  desk: {
    build: buildDesk,
    size: [0.9, 1.9, 0.78],
    hasFixedHeight: true,
    display: stocked("book", [0.15, 0, 0.8]),
  },
  pallet: {
    build: buildPallet,
    size: [1.2, 2.4, 0.15],
    hasFixedHeight: true,
    display: stocked(
      "money_bag",
      [0.25, -0.7, 0.15],
      [0.25, 0, 0.15],
      [0.25, 0.7, 0.15],
      [-0.3, -0.35, 0.15],
      [-0.3, 0.35, 0.15],
    ),
  },
  van: {
    build: buildVan,
    size: [4.2, 1.9, 2],
    hasFixedHeight: true,
    display: stocked("money_bag", [-1.5, 0.35, 0.75], [-1.3, -0.35, 0.75], [-0.7, 0.1, 0.75]),
  },
  alarm: { build: buildAlarm, size: [0.3, 0.5, 2.1], hasFixedHeight: true, flameZ: 2 },
  door: {
    build: buildDoorpost,
    leaf: buildDoor,
    size: [0.3, 0.2, 2.1],
    hasFixedHeight: true,
    display: padlocked([0.12, 1.25, 0.85]),
  },
  vault_door: {
    build: buildVaultPost,
    leaf: buildVaultDoor,
    size: [0.4, 0.3, 2.1],
    hasFixedHeight: true,
  },
  arch: { build: buildArch, size: [0.6, 3, 3.2] },
  sign: { build: buildSign, size: [0.2, 0.2, 2.8] },
  clock: { build: buildClock, size: [0.4, 0.4, 4.2] },
  canopy: { build: buildCanopy, size: [0.3, 0.3, 3.5], hasFixedHeight: true },
  luggage: { build: buildLuggage, sketch: sketchWood, size: [1.6, 0.8, 1.1] },
  ticket_machine: {
    build: buildTicketMachine,
    size: [0.6, 0.9, 1.8],
    hasFixedHeight: true,
    display: padlocked([0.1, 0, 1.8]),
  },
  barrier: {
    build: buildBarrier,
    leaf: buildBarrierFlap,
    size: [1.4, 0.3, 1],
    hasFixedHeight: true,
    display: padlocked([0, 0, 1]),
  },
  signal: {
    build: buildSignalPost,
    leaf: buildSignalArm,
    pivotZ: SIGNAL_ARM_Z,
    size: [0.3, 0.3, 5],
    hasFixedHeight: true,
  },
  buffer: { build: buildBuffer, size: [1.2, 2.4, 1.2], hasFixedHeight: true },
  train: {
    build: reserveTrain,
    size: [CAR_METRES, TRAIN_WIDTH, TRAIN_HEIGHT],
    hasFixedHeight: true,
  },
};

export function modelOf(word: string, hasFootprint: boolean): Model {
  const plain: Model = { build: hasFootprint ? buildBox : buildMarker, size: [0.5, 0.5, 0.1] };
  return entryOf(MODELS, word) ?? plain;
}

function buildBox({ kit, dice, look, depth, width, height }: ThingJob): void {
  const color = lookColor(look, "color", dice.pick(PALETTE.plasters));
  kit.box(shade(color, 0.8), [0, 0, 0], [depth * 0.94, width * 0.94, height * 0.92]);
  kit.box(color, [0, 0, height * 0.92], [depth, width, height * 0.08]);
}

/** Flat, because people walk over a thing that has no footprint. */
function buildMarker({ kit, look, width }: ThingJob): void {
  kit.prism(lookColor(look, "color", "#b39a63"), [circle([0, 0], width / 2, 16)], 0, 0.015);
  kit.cap(PALETTE.trim, [circle([0, 0], width / 4, 3)], 0.025);
}
