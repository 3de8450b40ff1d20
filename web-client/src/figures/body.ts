/** The body that everyone shares, in a shirt and trousers, and its stand-in for the distance. */
import type { BufferGeometry } from "three";
import { HEAD, JOINTS, jointIndex } from "./rig";
import {
  type Binding,
  byHeight,
  ellipsoid,
  finish,
  loft,
  type Ring,
  rigid,
  SIDES,
  sidePatch,
} from "./shapes";

export const TORSO_BINDING = byHeight(["hips", 0.96], ["spine", 1.1], ["chest", 1.28]);
export const HEAD_BINDING = rigid(HEAD);
export const TORSO_SIDES = 10;

const EYE_COLOR = "#241c1a";

interface Limb {
  /** Moves a shape modelled about the middle line out to the limb. */
  place(rings: readonly Ring[], sides: number): BufferGeometry;
  readonly x: number;
  readonly binding: Binding;
}

function limb(joint: string, binding: Binding): Limb {
  const x = JOINTS[jointIndex(joint)].rest.x;
  return { x, binding, place: (rings, sides) => loft(rings, sides).translate(x, 0, 0) };
}

function armOf(suffix: string): Limb {
  const [upper, lower, hand] = ["upper_arm", "forearm", "hand"].map(
    (joint) => `${joint}_${suffix}`,
  );
  return limb(upper, byHeight([hand, 0.85], [lower, 0.89], [lower, 1.07], [upper, 1.17]));
}

function legOf(suffix: string): Limb {
  const [thigh, shin] = [`thigh_${suffix}`, `shin_${suffix}`];
  return limb(thigh, byHeight([shin, 0.44], [thigh, 0.56], [thigh, 0.86], ["hips", 1.02]));
}

// biome-ignore format: a table of rings reads best with several to a line
const RINGS = {
  pelvis: [[0.8, 0, 0], [0.85, 0.13, 0.078, -0.014], [0.94, 0.166, 0.106, -0.01], [1.03, 0.148, 0.1]],
  torso: [
    [0.98, 0.171, 0.118, -0.004], [1.1, 0.152, 0.11, 0.004], [1.27, 0.175, 0.124, 0.008],
    [1.385, 0.2, 0.106], [1.44, 0.19, 0.07, -0.004], [1.49, 0.052, 0.052, -0.006],
  ],
  neck: [[1.45, 0.052, 0.052], [1.57, 0.046, 0.048, -0.004]],
  head: [
    [1.5, 0, 0, 0.04], [1.515, 0.048, 0.055, 0.035], [1.565, 0.081, 0.092, 0.014], [1.635, 0.094, 0.105, 0.006],
    [1.695, 0.084, 0.095, 0.002], [1.735, 0.05, 0.058], [1.747, 0, 0],
  ],
  nose: [[1.585, 0, 0, 0.104], [1.594, 0.02, 0.032, 0.104], [1.65, 0, 0, 0.106]],
  sleeve: [[1.17, 0.05, 0.053], [1.35, 0.058, 0.065], [1.415, 0.046, 0.056], [1.438, 0, 0]],
  forearm: [[0.875, 0, 0], [0.88, 0.033, 0.035], [1.06, 0.045, 0.047], [1.12, 0.044, 0.047], [1.19, 0.046, 0.049]],
  hand: [[0.715, 0, 0], [0.735, 0.015, 0.034], [0.81, 0.024, 0.048], [0.89, 0.022, 0.027]],
  thigh: [[0.44, 0.058, 0.062], [0.5, 0.062, 0.066, 0.004], [0.57, 0.067, 0.072], [0.82, 0.086, 0.097], [0.97, 0.068, 0.09]],
  shin: [[0.06, 0.041, 0.045], [0.18, 0.044, 0.048], [0.36, 0.057, 0.064, -0.005], [0.45, 0.056, 0.06]],
  shoe: [[0, 0, 0, 0.055], [0, 0.052, 0.132, 0.055], [0.04, 0.054, 0.13, 0.055], [0.075, 0.046, 0.08, 0.015], [0.105, 0, 0]],
  farTorso: [[0.95, 0.175, 0.12], [1.12, 0.16, 0.115], [1.41, 0.21, 0.12], [1.52, 0, 0]],
  farHead: [[1.47, 0, 0, 0.02], [1.57, 0.09, 0.1, 0.015], [1.69, 0.092, 0.105, 0.01]],
  farHair: [[1.54, 0.06, 0.04, -0.06], [1.69, 0.112, 0.122, -0.006], [1.77, 0, 0]],
  farSleeve: [[1.12, 0.055, 0.058], [1.41, 0.068, 0.072], [1.46, 0, 0]],
  farForearm: [[0.74, 0, 0], [0.87, 0.045, 0.048], [1.12, 0.055, 0.058]],
  farThigh: [[0.5, 0.07, 0.075], [0.86, 0.1, 0.12], [1, 0.08, 0.11]],
  farShin: [[0.04, 0.05, 0.055], [0.5, 0.07, 0.075]],
  farShoe: [[0, 0.065, 0.15, 0.055], [0.12, 0, 0]],
} as const satisfies Record<string, readonly Ring[]>;

function buildFace(): BufferGeometry[] {
  const halves = SIDES.flatMap(({ sign }) => [
    finish(
      ellipsoid([0.012, 0.016, 0.009], [sign * 0.038, 1.637, 0.097], 5),
      EYE_COLOR,
      HEAD_BINDING,
    ),
    finish(ellipsoid([0.013, 0.025, 0.018], [sign * 0.092, 1.615, 0], 4), "skin", HEAD_BINDING),
    // biome-ignore format: the corners of one patch
    finish(sidePatch([[0.02, 1.667, 0.104], [0.06, 1.66, 0.091], [0.052, 1.67, 0.092], [0.022, 1.676, 0.102]], sign), "hair", HEAD_BINDING),
    // biome-ignore format: the corners of one patch
    finish(sidePatch([[0, 1.554, 0.105], [0.03, 1.567, 0.099], [0, 1.565, 0.109]], sign), ["skin", 0.35], HEAD_BINDING),
  ]);
  return [...halves, finish(loft(RINGS.nose, 4), ["skin", 0.88], HEAD_BINDING)];
}

function buildLimbs(suffix: string): BufferGeometry[] {
  const arm = armOf(suffix);
  const leg = legOf(suffix);
  return [
    finish(arm.place(RINGS.sleeve, 6), "top", arm.binding),
    finish(arm.place(RINGS.forearm, 6), "forearm", arm.binding),
    finish(arm.place(RINGS.hand, 6), "skin", arm.binding),
    finish(ellipsoid([0.016, 0.04, 0.018], [arm.x, 0.81, 0.05], 4), "skin", arm.binding),
    finish(leg.place(RINGS.thigh, 7), "bottom", leg.binding),
    finish(leg.place(RINGS.shin, 7), "shin", leg.binding),
    finish(leg.place(RINGS.shoe, 7), "shoes", rigid(jointIndex(`foot_${suffix}`))),
  ];
}

export function buildBody(): BufferGeometry[] {
  return [
    finish(loft(RINGS.pelvis, TORSO_SIDES), "seat", TORSO_BINDING),
    finish(loft(RINGS.torso, TORSO_SIDES), "top", TORSO_BINDING),
    finish(loft(RINGS.neck, 6), ["skin", 0.85], byHeight(["chest", 1.46], ["head", 1.56])),
    finish(loft(RINGS.head, 10), "skin", HEAD_BINDING),
    ...buildFace(),
    ...SIDES.flatMap(({ suffix }) => buildLimbs(suffix)),
  ];
}

function buildFarLimbs(suffix: string): BufferGeometry[] {
  const arm = armOf(suffix);
  const leg = legOf(suffix);
  return [
    finish(arm.place(RINGS.farSleeve, 4), "top", arm.binding),
    finish(arm.place(RINGS.farForearm, 4), "forearm", arm.binding),
    finish(leg.place(RINGS.farThigh, 4), "bottom", leg.binding),
    finish(leg.place(RINGS.farShin, 4), "shin", leg.binding),
    finish(leg.place(RINGS.farShoe, 4), "shoes", rigid(jointIndex(`foot_${suffix}`))),
  ];
}

export function buildFarBody(): BufferGeometry[] {
  return [
    finish(loft(RINGS.farTorso, 6), "top", TORSO_BINDING),
    finish(loft(RINGS.farHead, 5), "skin", HEAD_BINDING),
    finish(loft(RINGS.farHair, 5), "hair", HEAD_BINDING),
    ...SIDES.flatMap(({ suffix }) => buildFarLimbs(suffix)),
  ];
}
