/** The skeleton of protocol/rig.json, indexed for use. Figure space is +X left, +Y up, +Z forward. */
import { Vector3 } from "three";
import rig from "../../../protocol/rig.json";

export interface Joint {
  readonly name: string;
  /** Index of the parent, which always comes earlier; -1 for the root. */
  readonly parent: number;
  readonly offset: Vector3;
  /** Position in the rest pose. */
  readonly rest: Vector3;
}

export interface Leg {
  readonly thigh: number;
  readonly shin: number;
  readonly foot: number;
}

export interface Socket {
  readonly joint: number;
  readonly offset: Vector3;
}

/** One bit per joint. */
export type JointMask = number;

/** Six channels per bone: a turn in degrees about X, Y and Z, then a move in metres. */
export type Pose = Float32Array;

const CHANNELS_PER_JOINT = 6;
export const Channel = { pitch: 0, yaw: 1, roll: 2, x: 3, y: 4, z: 5 } as const;

export function jointIndex(name: string): number {
  const index = rig.joints.findIndex((joint) => joint.name === name);
  if (index < 0) {
    throw new Error(`The rig has no joint "${name}".`);
  }
  return index;
}

/** The joints of a layer, or the one joint of that name. */
export function maskOf(name: string): JointMask {
  const layers: Record<string, string[] | undefined> = rig.layers;
  const members = layers[name];
  return members
    ? members.reduce((mask, member) => mask | maskOf(member), 0)
    : 1 << jointIndex(name);
}

/** Where a joint's channel lies in a pose. */
export function channelOf(joint: number, channel: number): number {
  return joint * CHANNELS_PER_JOINT + channel;
}

export function createPose(): Pose {
  return new Float32Array(BONE_COUNT * CHANNELS_PER_JOINT);
}

function readJoints(): Joint[] {
  const joints: Joint[] = [];
  for (const source of rig.joints) {
    const parent = source.parent === null ? -1 : jointIndex(source.parent);
    const offset = new Vector3().fromArray(source.offset);
    const rest = parent < 0 ? offset : offset.clone().add(joints[parent].rest);
    joints.push({ name: source.name, parent, offset, rest });
  }
  return joints;
}

function readSocket(source: { joint: string; offset: number[] }): Socket {
  return { joint: jointIndex(source.joint), offset: new Vector3().fromArray(source.offset) };
}

export const RIG_HEIGHT_M: number = rig.height;
export const JOINTS: readonly Joint[] = readJoints();
export const ROOT = jointIndex("root");
export const HIPS = jointIndex("hips");
export const SPINE = jointIndex("spine");
export const CHEST = jointIndex("chest");
export const HEAD = jointIndex("head");
export const LEGS: readonly Leg[] = rig.legs.map((leg) => ({
  thigh: jointIndex(leg.thigh),
  shin: jointIndex(leg.shin),
  foot: jointIndex(leg.foot),
}));
export const HEEL = new Vector3().fromArray(rig.sole.heel);
export const TOE = new Vector3().fromArray(rig.sole.toe);
export const GRIP_LEFT = readSocket(rig.sockets.grip_l);
export const GRIP_RIGHT = readSocket(rig.sockets.grip_r);
export const CROWN = readSocket(rig.sockets.crown);

/** Skinning knows one bone more than the rig has joints: the prop in the hand. */
export const PROP_BONE = JOINTS.length;
export const BONE_COUNT = JOINTS.length + 1;
