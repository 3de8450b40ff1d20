/** Things held in the hand, modelled upright about the grip and over life size, so that they read from afar. */
import {
  type BufferGeometry,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  TorusGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { type Clip, clipNamed } from "./clips";
import { GRIP_LEFT, GRIP_RIGHT, PROP_BONE, type Socket } from "./rig";
import { box, ellipsoid, finish, loft, type Paint, rigid } from "./shapes";

interface Grip {
  readonly socket: Socket;
  /** What the arm does when no gesture needs it. */
  readonly clip: Clip;
}

export interface Prop {
  readonly grip: Grip;
  /** Falls on its back when dropped. */
  readonly topples: boolean;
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
  apple: { grip: HELD, topples: false, pieces: () => [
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
  bread: { grip: HELD, topples: true, pieces: () => [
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
  briefcase: { grip: CARRIED, topples: false, pieces: () => [
    [box([0.1, 0.33, 0.47], [0, -0.22, 0]), "#6b3a1c"],
    [box([0.108, 0.05, 0.07], [0, -0.1, 0]), "#e0b64a"],
    [handle(0.06), "#2c1c12"],
  ] },
  bag: { grip: CARRIED, topples: false, pieces: () => [
    [loft([[-0.47, 0, 0], [-0.46, 0.07, 0.17], [-0.3, 0.09, 0.2], [-0.11, 0.04, 0.17], [-0.13, 0, 0]], 8), "#dcc592"],
    [handle(0.12), "#7d6238"],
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

export const PROPS: readonly Prop[] = [...PROPS_BY_NAME.values(), PARCEL];

export function propNamed(name: string): Prop {
  return PROPS_BY_NAME.get(name) ?? PARCEL;
}

export function buildProp(prop: Prop): BufferGeometry[] {
  return prop.pieces().map(([shape, paint]) => finish(shape, paint, rigid(PROP_BONE)));
}

/** One prop at the size it has in the hand, resting on y = 0. The caller disposes of it. */
export function createProp(name: string): Object3D {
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
