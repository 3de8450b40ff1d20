/** Turns a pose into joint positions and rotations in figure space. The legs bend to reach the feet. */
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import {
  CHEST,
  Channel,
  channelOf,
  HEEL,
  HIPS,
  JOINTS,
  LEGS,
  type Leg,
  type Pose,
  ROOT,
  type Socket,
  TOE,
} from "./rig";

/** A knee never locks: near full stretch it would snap at the slightest move of the foot. */
const MAX_STRETCH = 0.997;
const MIN_STRETCH = 0.1;
const MAX_HIP_DROP_M = 0.16;
const MIN_JOINT_HEIGHT_M = 0.05;
const LEFT = new Vector3(1, 0, 0);
const LEG_JOINTS = LEGS.flatMap((leg) => [leg.thigh, leg.shin, leg.foot]);
const UPPER_JOINTS = [...JOINTS.keys()].filter(
  (joint) => joint > HIPS && !LEG_JOINTS.includes(joint),
);

function lengthOf(leg: Leg): number {
  return -JOINTS[leg.shin].offset.y - JOINTS[leg.foot].offset.y;
}

/** Holds the last pose solved, so one skeleton serves a whole crowd in turn. */
export class Skeleton {
  readonly positions: readonly Vector3[] = JOINTS.map(() => new Vector3());
  readonly rotations: readonly Quaternion[] = JOINTS.map(() => new Quaternion());
  private readonly euler = new Euler();
  private readonly turn = new Quaternion();
  private readonly basis = new Matrix4();
  private readonly point = new Vector3();
  private readonly hinge = new Vector3();
  private readonly along = new Vector3();

  /** `shoulders` scales the distance between the arms. */
  solve(pose: Pose, shoulders: number): void {
    this.readTurn(pose, HIPS, "XZY", this.rotations[HIPS]);
    this.readMove(pose, HIPS, this.positions[HIPS]).add(JOINTS[HIPS].rest);
    let drop = 0;
    for (const leg of LEGS) {
      this.placeFoot(pose, leg);
      drop = Math.max(drop, this.dropToReach(leg));
    }
    this.positions[HIPS].y -= Math.min(drop, MAX_HIP_DROP_M);
    for (const leg of LEGS) {
      this.bendLeg(leg);
    }
    for (const joint of UPPER_JOINTS) {
      this.followParent(pose, joint, shoulders);
    }
    this.applyRoot(pose);
  }

  locate(socket: Socket, target: Vector3): Vector3 {
    return this.carry(socket.joint, target.copy(socket.offset));
  }

  /** Takes a point from a joint's space to figure space. */
  private carry(joint: number, point: Vector3): Vector3 {
    return point.applyQuaternion(this.rotations[joint]).add(this.positions[joint]);
  }

  private readTurn(
    pose: Pose,
    joint: number,
    order: "XZY" | "YXZ",
    target: Quaternion,
  ): Quaternion {
    const pitch = pose[channelOf(joint, Channel.pitch)] * MathUtils.DEG2RAD;
    const yaw = pose[channelOf(joint, Channel.yaw)] * MathUtils.DEG2RAD;
    const roll = pose[channelOf(joint, Channel.roll)] * MathUtils.DEG2RAD;
    return target.setFromEuler(this.euler.set(pitch, yaw, roll, order));
  }

  private readMove(pose: Pose, joint: number, target: Vector3): Vector3 {
    return target.fromArray(pose, channelOf(joint, Channel.x));
  }

  private followParent(pose: Pose, joint: number, shoulders: number): void {
    const { parent, offset } = JOINTS[joint];
    const position = this.readMove(pose, joint, this.positions[joint]).add(offset);
    if (parent === CHEST) {
      position.x *= shoulders;
    }
    this.carry(parent, position);
    this.readTurn(pose, joint, "XZY", this.rotations[joint]).premultiply(this.rotations[parent]);
  }

  /** A pitched foot rolls over its toe or heel, which stays where it would be with the foot flat. */
  private placeFoot(pose: Pose, { foot }: Leg): void {
    const pivot = pose[channelOf(foot, Channel.pitch)] > 0 ? TOE : HEEL;
    const yaw = pose[channelOf(foot, Channel.yaw)] * MathUtils.DEG2RAD;
    const rotation = this.readTurn(pose, foot, "YXZ", this.rotations[foot]);
    const ankle = this.readMove(pose, foot, this.positions[foot]).add(JOINTS[foot].rest);
    ankle.y = Math.max(ankle.y, JOINTS[foot].rest.y);
    ankle.add(this.point.set(pivot.z * Math.sin(yaw), pivot.y, pivot.z * Math.cos(yaw)));
    ankle.sub(this.point.copy(pivot).applyQuaternion(rotation));
  }

  private placeThigh({ thigh }: Leg): Vector3 {
    return this.carry(HIPS, this.positions[thigh].copy(JOINTS[thigh].offset));
  }

  /** How far the hips must sink for this leg to reach its foot. */
  private dropToReach(leg: Leg): number {
    const { x, y, z } = this.along.subVectors(this.placeThigh(leg), this.positions[leg.foot]);
    const reach = lengthOf(leg) * MAX_STRETCH;
    return y - Math.sqrt(Math.max(reach * reach - x * x - z * z, 0));
  }

  /** Two bones and the law of cosines; the knee points the way the foot does. */
  private bendLeg(leg: Leg): void {
    const { thigh, shin, foot } = leg;
    const upper = -JOINTS[shin].offset.y;
    const lower = -JOINTS[foot].offset.y;
    const up = this.along.subVectors(this.placeThigh(leg), this.positions[foot]);
    const span = MathUtils.clamp(
      up.length(),
      lengthOf(leg) * MIN_STRETCH,
      lengthOf(leg) * MAX_STRETCH,
    );
    up.normalize();
    const hinge = this.hinge.copy(LEFT).applyQuaternion(this.rotations[foot]);
    hinge.addScaledVector(up, -hinge.dot(up)).normalize();
    this.turn.setFromRotationMatrix(
      this.basis.makeBasis(hinge, up, this.point.crossVectors(hinge, up)),
    );
    const atHip = Math.acos((upper * upper + span * span - lower * lower) / (2 * upper * span));
    const atAnkle = Math.acos((lower * lower + span * span - upper * upper) / (2 * lower * span));
    this.rotations[thigh].setFromAxisAngle(LEFT, -atHip).premultiply(this.turn);
    this.rotations[shin].setFromAxisAngle(LEFT, atAnkle).premultiply(this.turn);
    this.carry(thigh, this.positions[shin].copy(JOINTS[shin].offset));
    this.carry(shin, this.positions[foot].copy(JOINTS[foot].offset));
  }

  /** The root tumbles the finished figure as a whole, feet included, and never into the ground. */
  private applyRoot(pose: Pose): void {
    const rest = JOINTS[ROOT].rest;
    const rotation = this.readTurn(pose, ROOT, "XZY", this.rotations[ROOT]);
    const position = this.readMove(pose, ROOT, this.positions[ROOT]).add(rest);
    if (rotation.w === 1 && position.equals(rest)) {
      return;
    }
    let lift = 0;
    for (let joint = HIPS; joint < JOINTS.length; joint++) {
      const { y } = this.carry(ROOT, this.positions[joint].sub(rest));
      this.rotations[joint].premultiply(rotation);
      lift = Math.max(lift, MIN_JOINT_HEIGHT_M - y);
    }
    for (const joint of this.positions) {
      joint.y += lift;
    }
  }
}
