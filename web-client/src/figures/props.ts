/** Things held in the hand, modelled upright about the grip and over life size, so that they read from afar. */
import { type BufferGeometry, Mesh, MeshStandardMaterial, TorusGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Clip, clipNamed } from "./clips";
import { GRIP_LEFT, GRIP_RIGHT, PROP_BONE, type Socket } from "./rig";
import { box, ellipsoid, finish, loft, type Paint, rigid, type Triple } from "./shapes";

interface Grip {
  readonly socket: Socket;
  /** What the arm does when no gesture needs it. */
  readonly clip: Clip;
}

export interface Prop {
  readonly grip: Grip;
  /** Falls on its back when dropped. */
  readonly topples: boolean;
  /** Where a dog takes hold, if not at the grip. */
  readonly bite?: Triple;
  readonly pieces: () => (readonly [BufferGeometry, Paint])[];
}

const HELD: Grip = { socket: GRIP_RIGHT, clip: clipNamed("hold") };
const CARRIED: Grip = { socket: GRIP_LEFT, clip: clipNamed("carry") };

/** An arch from front to back with its top at the grip. */
function handle(radius: number): BufferGeometry {
  return new TorusGeometry(radius, 0.011, 4, 6, Math.PI)
    .rotateY(Math.PI / 2)
    .translate(0, -radius, 0);
}

// biome-ignore format: one piece to a line
const MODELS: Record<string, Prop> = {
  apple: { grip: HELD, topples: false, bite: [0, 0.05, -0.02], pieces: () => [
    [ellipsoid([0.062, 0.058, 0.062], [0, 0.04, 0.015]), "#d8281e"],
    [ellipsoid([0.028, 0.012, 0.014], [0.02, 0.105, 0.015], 4), "#4c8a2e"],
  ] },
  wallet: { grip: HELD, topples: true, pieces: () => [
    [box([0.22, 0.14, 0.04], [0, 0.06, 0.03]), "#7a3b16"],
    [box([0.18, 0.07, 0.014], [0, 0.14, 0.03]), "#7fc98a"],
    [box([0.08, 0.05, 0.048], [0.075, 0.06, 0.03]), "#4d230c"],
    [box([0.024, 0.024, 0.056], [0.06, 0.06, 0.03]), "#ffd23f"],
  ] },
  coin: { grip: HELD, topples: true, pieces: () => [
    [ellipsoid([0.048, 0.048, 0.014], [0, 0.05, 0.03], 10), "#ffc92e"],
  ] },
  bread: { grip: HELD, topples: true, bite: [0, 0.09, 0.02], pieces: () => [
    [ellipsoid([0.055, 0.24, 0.048], [0, 0.09, 0.02]), "#d39a4e"],
    [ellipsoid([0.022, 0.16, 0.03], [0, 0.09, 0.045], 5), "#f3dcaa"],
  ] },
  flowers: { grip: HELD, topples: true, pieces: () => [
    [loft([[-0.1, 0, 0], [0, 0.025, 0.025], [0.22, 0.1, 0.1], [0.24, 0, 0]], 6), "#4f8a45"],
    [ellipsoid([0.06, 0.05, 0.06], [0.05, 0.26, 0.02], 6), "#e8476f"],
    [ellipsoid([0.06, 0.05, 0.06], [-0.05, 0.27, 0.03], 6), "#ffd447"],
    [ellipsoid([0.06, 0.05, 0.06], [0, 0.28, -0.05], 6), "#f6eef2"],
  ] },
  book: { grip: HELD, topples: true, pieces: () => [
    [box([0.18, 0.25, 0.05], [0.04, 0.08, 0.03]), "#2a5d9f"],
    [box([0.175, 0.256, 0.034], [0.047, 0.08, 0.03]), "#f4efe0"],
  ] },
  cup: { grip: HELD, topples: false, pieces: () => [
    [loft([[-0.05, 0, 0], [-0.05, 0.038, 0.038], [0.1, 0.055, 0.055]], 8).translate(0.03, 0, 0), "#f6f3ec"],
    [loft([[0.1, 0.058, 0.058], [0.115, 0.05, 0.05], [0.115, 0, 0]], 8).translate(0.03, 0, 0), "#5a3a26"],
  ] },
  broom: { grip: HELD, topples: true, bite: [0, -0.35, 0], pieces: () => [
    [loft([[-0.76, 0.02, 0.02], [0.5, 0.02, 0.02], [0.52, 0, 0]], 6), "#8a5a30"],
    [loft([[-1.05, 0, 0], [-1.1, 0.15, 0.11], [-0.85, 0.1, 0.08], [-0.74, 0.045, 0.045], [-0.66, 0.055, 0.055], [-0.67, 0, 0]], 9), "#e0b85a"],
    [loft([[-0.78, 0.07, 0.063], [-0.73, 0.052, 0.052]], 9), "#b8352c"],
  ] },
  ball: { grip: HELD, topples: false, bite: [0, 0.1, -0.02], pieces: () => [
    [loft([[-0.02, 0, 0, 0.04], [-0.007, 0.05, 0.05, 0.04], [0.022, 0.082, 0.082, 0.04], [0.055, 0.097, 0.097, 0.04]], 12), "#e2372d"],
    [loft([[0.055, 0.097, 0.097, 0.04], [0.08, 0.1, 0.1, 0.04], [0.105, 0.097, 0.097, 0.04]], 12), "#fdf4dd"],
    [loft([[0.105, 0.097, 0.097, 0.04], [0.138, 0.082, 0.082, 0.04], [0.167, 0.05, 0.05, 0.04], [0.18, 0, 0, 0.04]], 12), "#e2372d"],
  ] },
  bone: { grip: HELD, topples: true, pieces: () => [
    [loft([[-0.13, 0.024, 0.022], [0, 0.019, 0.018], [0.13, 0.024, 0.022]], 6), "#f5edd8"],
    ...[-0.14, 0.14].flatMap((y) => [-0.025, 0.025].map((x) => [ellipsoid([0.034, 0.034, 0.03], [x, y, 0], 6), "#f5edd8"] as const)),
  ] },
  pistol: { grip: HELD, topples: false, pieces: () => [
    [box([0.04, 0.13, 0.055], [0, 0, -0.005]).rotateX(0.3), "#6b3a1c"],
    [box([0.046, 0.06, 0.12], [0, 0.075, 0.04]), "#c9a23f"],
    [box([0.032, 0.034, 0.24], [0, 0.088, 0.2]), "#33373d"],
  ] },
  key: { grip: HELD, topples: true, pieces: () => [
    [new TorusGeometry(0.055, 0.018, 4, 8).translate(0, 0, 0.02), "#ffc92e"],
    [box([0.03, 0.24, 0.03], [0, 0.17, 0.02]), "#ffc92e"],
    ...[0.21, 0.27].map((y) => [box([0.07, 0.035, 0.03], [0.04, y, 0.02]), "#ffc92e"] as const),
  ] },
  padlock: { grip: HELD, topples: false, pieces: () => [
    [box([0.2, 0.16, 0.07], [0, 0, 0.03]), "#d8281e"],
    [new TorusGeometry(0.065, 0.018, 4, 6, Math.PI).translate(0, 0.08, 0.03), "#d5d9dc"],
  ] },
  drill: { grip: HELD, topples: false, pieces: () => [
    [box([0.05, 0.15, 0.06], [0, 0, 0]), "#33373d"],
    [box([0.12, 0.13, 0.3], [0, 0.13, 0.05]), "#f0b11d"],
    [box([0.026, 0.026, 0.34], [0, 0.13, 0.36]), "#b9c0c5"],
  ] },
  ticket: { grip: HELD, topples: true, pieces: () => [
    [box([0.1, 0.17, 0.01], [0, 0.09, 0.03]), "#fbf3dc"],
    [box([0.104, 0.05, 0.014], [0, 0.14, 0.03]), "#e8742a"],
  ] },
  flag: { grip: HELD, topples: true, pieces: () => [
    [box([0.022, 0.7, 0.022], [0, 0.27, 0.02]), "#8a5a30"],
    [box([0.012, 0.32, 0.42], [0, 0.45, 0.24]), "#27a552"],
  ] },
  drum: { grip: HELD, topples: false, pieces: () => [
    [loft([[-0.24, 0.17, 0.17], [-0.04, 0.17, 0.17]], 12).translate(0.17, 0, 0.04), "#c2382f"],
    [loft([[-0.27, 0, 0], [-0.27, 0.18, 0.18], [-0.23, 0.18, 0.18], [-0.23, 0.16, 0.16]], 12).translate(0.17, 0, 0.04), "#e0b64a"],
    [loft([[-0.05, 0.18, 0.18], [-0.01, 0.18, 0.18], [-0.01, 0.16, 0.16]], 12).translate(0.17, 0, 0.04), "#e0b64a"],
    [loft([[-0.012, 0.165, 0.165], [-0.011, 0, 0]], 12).translate(0.17, 0, 0.04), "#f6efdc"],
  ] },
  lantern: { grip: HELD, topples: false, pieces: () => [
    [loft([[-0.36, 0, 0], [-0.36, 0.09, 0.09], [-0.32, 0.08, 0.08], [-0.32, 0, 0]], 6), "#34383b"],
    [loft([[-0.32, 0.065, 0.065], [-0.15, 0.085, 0.085]], 6), "#ffe9a8"],
    [loft([[-0.15, 0, 0], [-0.15, 0.105, 0.105], [-0.08, 0.03, 0.03], [-0.07, 0, 0]], 6), "#34383b"],
    [handle(0.09), "#34383b"],
  ] },
  bucket: { grip: CARRIED, topples: false, pieces: () => [
    [loft([[-0.42, 0, 0], [-0.42, 0.11, 0.11], [-0.15, 0.15, 0.15], [-0.15, 0.135, 0.135], [-0.2, 0.13, 0.13]], 10), "#9a6c3e"],
    [loft([[-0.24, 0.141, 0.141], [-0.21, 0.146, 0.146]], 10), "#4a4f53"],
    [loft([[-0.19, 0.132, 0.132], [-0.189, 0, 0]], 10), "#6fb4cf"],
    [handle(0.15), "#4a4f53"],
  ] },
  briefcase: { grip: CARRIED, topples: false, pieces: () => [
    [box([0.1, 0.33, 0.47], [0, -0.22, 0]), "#6b3a1c"],
    [box([0.108, 0.05, 0.07], [0, -0.1, 0]), "#e0b64a"],
    [handle(0.06), "#2c1c12"],
  ] },
  suitcase: { grip: CARRIED, topples: false, pieces: () => [
    [box([0.2, 0.44, 0.66], [0.04, -0.28, 0]), "#b5713a"],
    ...[-0.19, 0.19].map((z) => [box([0.21, 0.45, 0.05], [0.04, -0.28, z]), "#4d2a14"] as const),
    [box([0.206, 0.11, 0.15], [0.04, -0.33, 0.03]), "#f4efe0"],
    [handle(0.07), "#2c1c12"],
  ] },
  bag: { grip: CARRIED, topples: false, pieces: () => [
    [loft([[-0.47, 0, 0], [-0.46, 0.07, 0.17], [-0.3, 0.09, 0.2], [-0.11, 0.04, 0.17], [-0.13, 0, 0]], 8), "#dcc592"],
    [handle(0.12), "#7d6238"],
  ] },
  money_bag: { grip: CARRIED, topples: false, pieces: () => [
    [loft([[-0.56, 0, 0], [-0.54, 0.15, 0.17], [-0.38, 0.2, 0.23], [-0.2, 0.14, 0.16], [-0.08, 0.035, 0.04], [0.04, 0.08, 0.09], [0.02, 0, 0]], 8), "#e3c56b"],
    [loft([[-0.11, 0.06, 0.068], [-0.06, 0.05, 0.056]], 8), "#7a3b16"],
    [ellipsoid([0.215, 0.085, 0.085], [0, -0.36, 0]), "#2f7a45"],
  ] },
  basket: { grip: CARRIED, topples: false, pieces: () => [
    [loft([[-0.37, 0, 0], [-0.37, 0.09, 0.15], [-0.19, 0.13, 0.21], [-0.22, 0, 0]], 8), "#bd8a45"],
    [ellipsoid([0.06, 0.055, 0.06], [0, -0.18, 0.07], 6), "#d2452b"],
    [ellipsoid([0.07, 0.06, 0.08], [0, -0.18, -0.07], 6), "#6fa544"],
    [handle(0.2), "#8f6430"],
  ] },
};

const PARCEL: Prop = {
  grip: HELD,
  topples: false,
  pieces: () => [
    [box([0.18, 0.12, 0.15], [0, 0.07, 0.03]), "#c9a06a"],
    [box([0.03, 0.126, 0.156], [0, 0.07, 0.03]), "#f1ead8"],
  ],
};

const PROPS_BY_NAME: ReadonlyMap<string, Prop> = new Map(Object.entries(MODELS));

export const PROP_NAMES: readonly string[] = [...PROPS_BY_NAME.keys()];

export const PROPS: readonly Prop[] = [...PROPS_BY_NAME.values(), PARCEL];

export function isProp(name: string): boolean {
  return PROPS_BY_NAME.has(name);
}

export function propNamed(name: string): Prop {
  return PROPS_BY_NAME.get(name) ?? PARCEL;
}

export function buildProp(prop: Prop): BufferGeometry[] {
  return prop.pieces().map(([shape, paint]) => finish(shape, paint, rigid(PROP_BONE)));
}

/** One prop at the size it has in the hand, resting on y = 0. The caller disposes of it. */
export function createProp(name: string): Mesh {
  const prop = propNamed(name);
  const geometry = mergeGeometries(buildProp(prop));
  geometry.rotateX(prop.topples ? -Math.PI / 2 : 0).center();
  geometry.computeBoundingBox();
  geometry.translate(0, geometry.boundingBox?.max.y ?? 0, 0);
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true, roughness: 0.7 }));
  mesh.castShadow = true;
  mesh.receiveShadow = true;
  return mesh;
}
