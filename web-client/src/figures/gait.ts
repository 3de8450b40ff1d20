/** Legs that follow a velocity: walking into running, in any direction, and stepping round on the spot. */
import { MathUtils } from "three";
import { type Clip, clipNamed } from "./clips";
import { Foothold } from "./foothold";
import type { Placement } from "./placement";
import { Channel, channelOf, LEGS, maskOf, type Pose } from "./rig";

interface Cycle {
  readonly clip: Clip;
  readonly stride: number;
  readonly stance: number;
}

function cycleNamed(name: string): Cycle {
  const clip = clipNamed(name);
  if (!clip.gait) {
    throw new Error(`The clip "${name}" needs a gait.`);
  }
  return { clip, ...clip.gait };
}

const WALK = cycleNamed("walk");
const RUN = cycleNamed("run");
const TRUNK = maskOf("trunk");

/* Speeds are in rig metres a second, so a short person breaks into a run sooner. */
const STILL_SPEED = 0.08;
const FULL_SWING_SPEED = 1.2;
const RUN_FROM_SPEED = 1.9;
const RUN_BY_SPEED = 2.7;
const VELOCITY_FOLLOW_PER_SECOND = 14;
/** Going faster takes quicker steps as well as longer ones: cadence grows as this power of speed. */
const CADENCE_EXPONENT = 0.45;
const MIN_CADENCE_HZ = 0.7;
const SHUFFLE_CADENCE_HZ = 1.5;
const MAX_STRIDE_STRETCH = 1.2;
const SIDEWAYS_HURRY = 0.7;
const BACKWARD_HURRY = 0.3;
const BACKWARD_ARM_SWING = 0.5;
/** Share of the stride by which each foot moves outwards when sidestepping, so that the legs do not cross. */
const SIDESTEP_SPREAD = 0.22;
const SHUFFLE_LIFT = 0.6;
/** A phase at which both feet are down. */
const STANDING_PHASE = 0.05;
/** After a longer gap a foot may have stepped unseen, so its old spot means nothing. */
const MAX_TRACKED_SECONDS = 0.25;

export class Gait {
  /** How far the body is given over to moving: 0 standing, 1 at a full walk or faster. */
  effort = 0;
  private readonly footholds = LEGS.map((leg) => new Foothold(leg.foot));
  private velocityLeft = 0;
  private velocityAhead = 0;
  private towardsLeft = 0;
  private towardsAhead = 1;
  private running = 0;
  private stride = 0;
  private stance = WALK.stance;

  /** At `phase` 0 the left foot lands, and at 0.5 the right. */
  constructor(private phase: number) {}

  /** The velocity is in figure space. With `onward` seconds below 0, the steps are retraced. */
  advance(left: number, ahead: number, onward: number): void {
    const seconds = Math.abs(onward);
    const speed = this.followVelocity(left, ahead, seconds);
    this.effort = MathUtils.smoothstep(speed, 0, FULL_SWING_SPEED);
    this.running = MathUtils.smoothstep(speed, RUN_FROM_SPEED, RUN_BY_SPEED);
    this.stance = MathUtils.lerp(WALK.stance, RUN.stance, this.running);
    const cadenceHz = this.cadenceAt(speed);
    this.stride = speed / cadenceHz;
    if (seconds > MAX_TRACKED_SECONDS) {
      this.restart(speed);
    }
    if (speed > STILL_SPEED || !this.settled()) {
      this.phase = MathUtils.euclideanModulo(this.phase + cadenceHz * onward, 1);
    }
  }

  /** Lays the cycle over a standing pose. `scratch` is overwritten. */
  blendInto(pose: Pose, scratch: Pose): void {
    if (this.effort > 0) {
      this.swingTrunk(pose, this.phase, Math.max(this.towardsAhead, 0));
      this.swingTrunk(
        pose,
        (this.phase + 0.5) % 1,
        Math.max(-this.towardsAhead, 0) * BACKWARD_ARM_SWING,
      );
    }
    for (let side = 0; side < LEGS.length; side++) {
      this.stepFoot(pose, scratch, side, WALK, 1 - this.running);
      this.stepFoot(pose, scratch, side, RUN, this.running);
    }
  }

  /** Corrects the finished pose so that a foot on the ground stays where it landed. */
  holdFeet(pose: Pose, place: Placement): void {
    for (let side = 0; side < LEGS.length; side++) {
      const swing = this.swingOf(side);
      if (swing < 0) {
        this.footholds[side].hold(pose, place);
      } else {
        this.footholds[side].swing(pose, swing);
      }
    }
  }

  releaseFeet(pose: Pose, seconds: number): void {
    for (const foothold of this.footholds) {
      foothold.release(pose, seconds);
    }
  }

  private followVelocity(left: number, ahead: number, seconds: number): number {
    this.velocityLeft = MathUtils.damp(
      this.velocityLeft,
      left,
      VELOCITY_FOLLOW_PER_SECOND,
      seconds,
    );
    this.velocityAhead = MathUtils.damp(
      this.velocityAhead,
      ahead,
      VELOCITY_FOLLOW_PER_SECOND,
      seconds,
    );
    const speed = Math.sqrt(this.velocityLeft ** 2 + this.velocityAhead ** 2);
    if (speed < STILL_SPEED / 100) {
      return 0;
    }
    this.towardsLeft = this.velocityLeft / speed;
    this.towardsAhead = this.velocityAhead / speed;
    return speed;
  }

  private cadenceAt(speed: number): number {
    const stride = MathUtils.lerp(WALK.stride, RUN.stride, this.running);
    const seconds = MathUtils.lerp(WALK.clip.seconds, RUN.clip.seconds, this.running);
    const natural = ((speed * seconds) / stride) ** CADENCE_EXPONENT / seconds;
    const hurry =
      1 + SIDEWAYS_HURRY * this.towardsLeft ** 2 + BACKWARD_HURRY * Math.max(-this.towardsAhead, 0);
    const slowest = MathUtils.lerp(SHUFFLE_CADENCE_HZ, MIN_CADENCE_HZ, Math.sqrt(this.effort));
    return Math.max(natural * hurry, slowest, speed / (stride * MAX_STRIDE_STRETCH));
  }

  private restart(speed: number): void {
    for (const foothold of this.footholds) {
      foothold.forget();
    }
    if (speed <= STILL_SPEED) {
      this.phase = STANDING_PHASE;
    }
  }

  private settled(): boolean {
    return (
      this.swingOf(0) < 0 &&
      this.swingOf(1) < 0 &&
      !this.footholds[0].strained &&
      !this.footholds[1].strained
    );
  }

  private phaseOf(side: number): number {
    return (this.phase + side / 2) % 1;
  }

  /** How far through its swing a foot is, from 0 to 1; negative while it is on the ground. */
  private swingOf(side: number): number {
    return (this.phaseOf(side) - this.stance) / (1 - this.stance);
  }

  private swingTrunk(pose: Pose, phase: number, weight: number): void {
    WALK.clip.blendInto(pose, phase, weight * this.effort, TRUNK);
    RUN.clip.blendInto(pose, phase, weight * this.running, TRUNK);
  }

  /**
   * Adds a cycle's share of one foot's step. The cycle is retimed to lift off when the blended gait does,
   * stretched to the present stride and turned to the direction of travel.
   */
  private stepFoot(pose: Pose, step: Pose, side: number, cycle: Cycle, share: number): void {
    const swing = this.swingOf(side);
    if (share === 0 || (swing < 0 && this.stride === 0)) {
      return;
    }
    const { foot } = LEGS[side];
    const phase =
      swing < 0
        ? (this.phaseOf(side) / this.stance) * cycle.stance
        : MathUtils.lerp(cycle.stance, 1, swing);
    cycle.clip.blendInto(step, (phase + side / 2) % 1, 1, 1 << foot);
    const along =
      (step[channelOf(foot, Channel.z)] * this.stride * this.stance) /
      (cycle.stride * cycle.stance);
    const spread = Math.sign(0.5 - side) * SIDESTEP_SPREAD * this.stride * this.towardsLeft ** 2;
    const lift = MathUtils.lerp(SHUFFLE_LIFT, 1, this.effort);
    const roll = this.effort * this.towardsAhead * (this.towardsAhead < 0 ? 0.5 : 1);
    pose[channelOf(foot, Channel.x)] += share * (along * this.towardsLeft + spread);
    pose[channelOf(foot, Channel.y)] += share * lift * step[channelOf(foot, Channel.y)];
    pose[channelOf(foot, Channel.z)] += share * along * this.towardsAhead;
    pose[channelOf(foot, Channel.pitch)] += share * roll * step[channelOf(foot, Channel.pitch)];
  }
}
