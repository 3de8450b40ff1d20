/** What moves one figure, whether it goes on two legs or four. */
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { Animator } from "./animator";
import type { FigureInput } from "./input";
import type { Appearance } from "./looks";
import type { Prop } from "./props";
import { Channel, CROWN, channelOf, createPose, HIPS, PROP_BONE } from "./rig";
import { Skeleton } from "./skeleton";

/** In figure space. */
export interface Bones {
  readonly positions: readonly Vector3[];
  readonly rotations: readonly Quaternion[];
}

/** One pose, ready to skin. All performers of a kind share it, so it lasts only until the next. */
export interface Performance {
  readonly bones: Bones;
  readonly grip: Vector3;
  readonly propTurn: Quaternion;
  prop: Prop | undefined;
  /** How high the figure reaches, before it is scaled. */
  top: number;
}

export interface Performer {
  perform(input: FigureInput, actor: number, seconds: number): Performance;
}

export function createPerformance(bones: Bones): Performance {
  return { bones, grip: new Vector3(), propTurn: new Quaternion(), prop: undefined, top: 0 };
}

const skeleton = new Skeleton();
const performance = createPerformance(skeleton);
const pose = createPose();
const scratch = createPose();
const crown = new Vector3();
const euler = new Euler();

export class PersonPerformer implements Performer {
  private readonly animator: Animator;

  constructor(private readonly appearance: Appearance) {
    this.animator = new Animator(appearance, scratch);
  }

  perform(input: FigureInput, actor: number, seconds: number): Performance {
    this.animator.advance(input, actor, seconds, pose);
    skeleton.solve(pose, this.appearance.shoulders);
    performance.prop = this.animator.prop;
    if (performance.prop) {
      skeleton.locate(performance.prop.grip.socket, performance.grip);
      // Unless a clip turns it, a prop stays upright, so that cups do not spill and bags hang.
      euler.set(propAngle(Channel.pitch), propAngle(Channel.yaw), propAngle(Channel.roll), "XZY");
      performance.propTurn.setFromEuler(euler);
    }
    // Someone upside down still needs a height to be picked by.
    performance.top = Math.max(skeleton.locate(CROWN, crown).y, skeleton.positions[HIPS].y);
    return performance;
  }
}

function propAngle(channel: number): number {
  return pose[channelOf(PROP_BONE, channel)] * MathUtils.DEG2RAD;
}
