import { MathUtils } from "three";
import { type Placement, wrapDegrees } from "./placement";
import { Channel, channelOf, JOINTS, type Pose } from "./rig";

/** Beyond these a planted foot is dragged along, rather than the leg torn off. */
const MAX_LAG_M = 0.3;
const MAX_TWIST_DEGREES = 55;
/** Beyond these someone standing takes a step. */
const EASY_LAG_M = 0.05;
const EASY_TWIST_DEGREES = 20;
const RELEASE_PER_SECOND = 12;

/** Keeps one foot on its spot in the world while it bears weight, whatever the body does above it. */
export class Foothold {
  private planted = false;
  private worldX = 0;
  private worldY = 0;
  private worldYaw = 0;
  /** From where the pose wants the foot to where it is, or was when it lifted. */
  private lagLeft = 0;
  private lagAhead = 0;
  private twist = 0;

  constructor(private readonly foot: number) {}

  get strained(): boolean {
    const lagSquared = this.lagLeft ** 2 + this.lagAhead ** 2;
    return lagSquared > EASY_LAG_M ** 2 || Math.abs(this.twist) > EASY_TWIST_DEGREES;
  }

  /** Forgets the spot: the next `hold` plants the foot where the pose has it. */
  forget(): void {
    this.planted = false;
    this.scaleLag(0);
  }

  hold(pose: Pose, place: Placement): void {
    const left = pose[channelOf(this.foot, Channel.x)] + JOINTS[this.foot].rest.x;
    const ahead = pose[channelOf(this.foot, Channel.z)];
    const yaw = pose[channelOf(this.foot, Channel.yaw)] + place.headingDegrees;
    if (this.planted) {
      const east = this.worldX - place.x;
      const north = this.worldY - place.y;
      this.lagLeft = MathUtils.clamp(place.leftOf(east, north) - left, -MAX_LAG_M, MAX_LAG_M);
      this.lagAhead = MathUtils.clamp(place.aheadOf(east, north) - ahead, -MAX_LAG_M, MAX_LAG_M);
      this.twist = MathUtils.clamp(
        wrapDegrees(this.worldYaw - yaw),
        -MAX_TWIST_DEGREES,
        MAX_TWIST_DEGREES,
      );
    } else {
      this.forget();
      this.planted = true;
    }
    this.worldX = place.x + place.eastOf(left + this.lagLeft, ahead + this.lagAhead);
    this.worldY = place.y + place.northOf(left + this.lagLeft, ahead + this.lagAhead);
    this.worldYaw = yaw + this.twist;
    this.addLag(pose, 1);
  }

  /** The foot catches up with the pose in the air, as `progress` goes from 0 to 1. */
  swing(pose: Pose, progress: number): void {
    this.planted = false;
    this.addLag(pose, 1 - MathUtils.smoothstep(progress, 0, 1));
  }

  /** Hands the foot over to a clip that places it itself. */
  release(pose: Pose, seconds: number): void {
    this.planted = false;
    this.scaleLag(Math.exp(-RELEASE_PER_SECOND * seconds));
    this.addLag(pose, 1);
  }

  private scaleLag(factor: number): void {
    this.lagLeft *= factor;
    this.lagAhead *= factor;
    this.twist *= factor;
  }

  private addLag(pose: Pose, weight: number): void {
    pose[channelOf(this.foot, Channel.x)] += this.lagLeft * weight;
    pose[channelOf(this.foot, Channel.z)] += this.lagAhead * weight;
    pose[channelOf(this.foot, Channel.yaw)] += this.twist * weight;
  }
}
