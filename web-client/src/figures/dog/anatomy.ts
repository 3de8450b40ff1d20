/** A dog's bones and shape. It borrows the bones of the human rig, so that one shader skins both. */
import { type BufferGeometry, TorusGeometry, Vector3 } from "three";
import { JOINTS } from "../rig";
import { ellipsoid, finish, loft, type Paint, rigid, SIDES } from "../shapes";

export const Bone = {
  body: 0,
  head: 1,
  jaw: 2,
  tail: 3,
  leftEar: 4,
  rightEar: 5,
  neck: 14,
} as const;

export const DOG_BONE_COUNT = 15;

export interface DogLeg {
  readonly upper: number;
  readonly lower: number;
  /** Where it joins the body. */
  readonly offset: Vector3;
  readonly isFront: boolean;
  readonly isLeft: boolean;
}

export const DOG_LEGS: readonly DogLeg[] = [
  { upper: 6, lower: 7, offset: new Vector3(0.075, -0.05, 0.16), isFront: true, isLeft: true },
  { upper: 8, lower: 9, offset: new Vector3(-0.075, -0.05, 0.16), isFront: true, isLeft: false },
  { upper: 10, lower: 11, offset: new Vector3(0.08, -0.04, -0.22), isFront: false, isLeft: true },
  { upper: 12, lower: 13, offset: new Vector3(-0.08, -0.04, -0.22), isFront: false, isLeft: false },
];

/** Each from the bone that carries it. */
export const OFFSETS = {
  neck: new Vector3(0, 0.01, 0.19),
  head: new Vector3(0, 0.14, 0.08),
  jaw: new Vector3(0, -0.015, 0.08),
  tail: new Vector3(0, 0.05, -0.29),
  leftEar: new Vector3(0.092, 0.125, 0.02),
  rightEar: new Vector3(-0.092, 0.125, 0.02),
  knee: new Vector3(0, -0.15, 0),
  paw: new Vector3(0, -0.135, 0),
  mouth: new Vector3(0, -0.025, 0.19),
  crown: new Vector3(0, 0.17, 0.03),
};

export const PAW_RADIUS = 0.03;

/** Balls within the body, on which it rests when the legs are folded. */
export const BELLY = [
  { centre: new Vector3(0, 0, 0.1), radius: 0.14 },
  { centre: new Vector3(0, 0, -0.2), radius: 0.115 },
];

const COAT = "top";
const PALE = "bottom";
const DARK = "hair";
const BLACK = "#1d1817";

/** A shape modelled about its own bone. */
function on(bone: number, shape: BufferGeometry, paint: Paint): BufferGeometry {
  return finish(shape.translate(...JOINTS[bone].rest.toArray()), paint, rigid(bone));
}

// biome-ignore format: one piece to a line
function buildTrunk(): BufferGeometry[] {
  const collar = new TorusGeometry(0.088, 0.017, 5, 12).rotateX(-0.95).translate(0, 0.095, 0.035);
  return [
    on(Bone.body, ellipsoid([0.135, 0.145, 0.2], [0, 0, 0.09], 10), COAT),
    on(Bone.body, ellipsoid([0.118, 0.12, 0.21], [0, 0.008, -0.12], 10), COAT),
    on(Bone.body, ellipsoid([0.108, 0.085, 0.19], [0, 0.066, -0.05], 10), DARK),
    on(Bone.body, ellipsoid([0.09, 0.11, 0.09], [0, -0.015, 0.215]), PALE),
    on(Bone.neck, ellipsoid([0.085, 0.115, 0.09], [0, 0.09, 0.035]), COAT),
    on(Bone.neck, collar, "accent"),
    on(Bone.neck, ellipsoid([0.02, 0.022, 0.009], [0, 0.015, 0.118], 6), "#ffd23f"),
    on(Bone.tail, loft([[-0.03, 0, 0], [0, 0.03, 0.03], [0.09, 0.03, 0.032, -0.015], [0.16, 0.025, 0.026, -0.005]], 6), COAT),
    on(Bone.tail, loft([[0.16, 0.025, 0.026, -0.005], [0.21, 0.018, 0.018, 0.012], [0.25, 0, 0, 0.035]], 6), PALE),
  ];
}

// biome-ignore format: one piece to a line
function buildHead(): BufferGeometry[] {
  return [
    on(Bone.head, ellipsoid([0.112, 0.105, 0.115], [0, 0.06, 0.04], 10), COAT),
    on(Bone.head, ellipsoid([0.064, 0.046, 0.09], [0, 0.022, 0.15]), PALE),
    on(Bone.head, ellipsoid([0.022, 0.06, 0.05], [0, 0.085, 0.106], 6), PALE),
    on(Bone.head, ellipsoid([0.028, 0.022, 0.022], [0, 0.045, 0.23], 6), BLACK),
    on(Bone.jaw, ellipsoid([0.048, 0.022, 0.078], [0, -0.008, 0.06]), PALE),
    on(Bone.jaw, ellipsoid([0.028, 0.011, 0.06], [0, 0.01, 0.095], 6), "#e8707f"),
    ...SIDES.flatMap(({ sign }) => [
      on(Bone.head, ellipsoid([0.019, 0.022, 0.015], [sign * 0.052, 0.093, 0.128], 6), BLACK),
      on(Bone.head, ellipsoid([0.006, 0.006, 0.005], [sign * 0.05, 0.102, 0.141], 4), "#ffffff"),
      on(sign > 0 ? Bone.leftEar : Bone.rightEar, ellipsoid([0.022, 0.09, 0.056], [sign * 0.015, -0.068, 0]), DARK),
    ]),
  ];
}

// biome-ignore format: one piece to a line
function buildLeg({ upper, lower, isFront }: DogLeg): BufferGeometry[] {
  return [
    on(upper, ellipsoid([0.048, 0.125, isFront ? 0.056 : 0.08], [0, -0.055, 0]), COAT),
    on(lower, loft([[-0.135, 0.029, 0.03], [0, 0.033, 0.035], [0.035, 0, 0]], 6), COAT),
    on(lower, ellipsoid([0.04, PAW_RADIUS, 0.055], [0, OFFSETS.paw.y, 0.016]), PALE),
  ];
}

export function buildDog(): BufferGeometry[] {
  return [...buildTrunk(), ...buildHead(), ...DOG_LEGS.flatMap(buildLeg)];
}
