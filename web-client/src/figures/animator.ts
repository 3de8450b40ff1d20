/** One figure's motion: layers its clips over the gait, fades between them and turns its head. */
import { MathUtils } from "three";
import { type Clip, clipNamed } from "./clips";
import { Gait } from "./gait";
import { type FigureInput, propOf, symbolAt } from "./input";
import type { Appearance } from "./looks";
import { Placement, wrapDegrees } from "./placement";
import { type Prop, propNamed } from "./props";
import {
  CHEST,
  Channel,
  channelOf,
  createPose,
  HEAD,
  HIPS,
  type JointMask,
  maskOf,
  type Pose,
  ROOT,
  SPINE,
} from "./rig";

const IDLE = clipNamed("idle");
const FULL = maskOf("full");
const UPPER = maskOf("upper");
const LEFT_ARM = maskOf("arm_l");

const FADE_SECONDS = 0.35;
/** Sitting down, getting up and coming out of a headspin take longer. */
const SLOW_FADE_SECONDS = 0.65;
/** People who begin the same looping clip together enter it up to this far apart. */
const MAX_ENTRY_SECONDS = 1.2;
const GAZE_FOLLOW_PER_SECOND = 6;
const MAX_GAZE_DEGREES = 100;
/** Nobody strains to look at what is further round than this. */
const BEHIND_DEGREES = 150;
const MAX_NECK_DEGREES = 75;
const GAZE_SHARE = { spine: 0.12, chest: 0.23, head: 0.65 } as const;

/** Standing and the gaits are no layers: the legs follow the measured velocity. */
function layerNamed(name: string | undefined): Clip | undefined {
  const clip = name === undefined ? undefined : clipNamed(name);
  return clip === IDLE || clip?.gait ? undefined : clip;
}

export class Animator {
  readonly place: Placement;
  prop: Prop | undefined;
  private readonly gait: Gait;
  private posture: Clip | undefined;
  private gesture: Clip | undefined;
  private clockSeconds: number;
  private gestureSeconds = 0;
  private gazeDegrees = 0;
  /** From the new layers' pose to the one on show when they changed. Fading it out is the blend. */
  private readonly residue = createPose();
  private fadeSeconds = FADE_SECONDS;
  private fadeLeftSeconds = 0;
  private fadingFromFullBody = false;

  /** `scratch` may be shared by any number of animators. */
  constructor(
    private readonly appearance: Appearance,
    private readonly scratch: Pose,
  ) {
    this.place = new Placement(appearance.scale);
    this.gait = new Gait(appearance.phase);
    this.clockSeconds = appearance.phase * IDLE.seconds;
  }

  /** Moves on by `seconds` and writes the pose. */
  advance(input: FigureInput, actor: number, seconds: number, pose: Pose): void {
    this.place.set(input.x[actor], input.y[actor], input.heading[actor]);
    this.changeLayers(input, actor, seconds, pose);
    const onward = input.rewinds ? -seconds : seconds;
    this.clockSeconds += onward * this.appearance.tempo;
    this.gestureSeconds += this.gesture?.loop ? onward * this.appearance.tempo : onward;
    this.fadeLeftSeconds = Math.max(this.fadeLeftSeconds - seconds, 0);
    const east = this.fullBody ? 0 : input.vx[actor];
    const north = this.fullBody ? 0 : input.vy[actor];
    this.gait.advance(this.place.leftOf(east, north), this.place.aheadOf(east, north), onward);
    this.compose(pose);
    this.addResidue(pose);
    this.look(pose, input.gazeX[actor], input.gazeY[actor], seconds);
    if (this.feetFree) {
      this.gait.releaseFeet(pose, seconds);
    } else {
      this.gait.holdFeet(pose, this.place);
    }
  }

  private get fullBody(): boolean {
    return this.posture?.layer === FULL || this.gesture?.layer === FULL;
  }

  /** Whether a clip, or the fade out of one, places the feet instead of the gait. */
  private get feetFree(): boolean {
    return this.fullBody || (this.fadingFromFullBody && this.fadeLeftSeconds > 0);
  }

  private changeLayers(input: FigureInput, actor: number, seconds: number, pose: Pose): void {
    const posture = layerNamed(symbolAt(input, input.posture[actor]));
    const played = layerNamed(symbolAt(input, input.clip[actor]));
    const gesture = played === posture ? undefined : played;
    const propName = gesture?.prop ?? posture?.prop ?? propOf(input, actor);
    const prop = propName === undefined ? undefined : propNamed(propName);
    if (posture === this.posture && gesture === this.gesture && prop === this.prop) {
      return;
    }
    this.compose(pose);
    this.addResidue(pose);
    this.residue.set(pose);
    this.fadingFromFullBody = this.feetFree;
    const slow = posture !== this.posture || this.gesture?.layer === FULL;
    const changed = posture === this.posture ? [gesture, this.gesture] : [posture, this.posture];
    const ownSeconds = changed[0]?.fadeSeconds ?? changed[1]?.fadeSeconds;
    this.fadeSeconds = ownSeconds ?? (slow ? SLOW_FADE_SECONDS : FADE_SECONDS);
    if (gesture !== this.gesture) {
      const entry = input.rewinds ? (gesture?.seconds ?? 0) : 0;
      this.gestureSeconds = gesture?.loop ? this.appearance.phase * MAX_ENTRY_SECONDS : entry;
    }
    this.posture = posture;
    this.gesture = gesture;
    this.prop = prop;
    this.compose(pose);
    this.subtractFromResidue(pose);
    // A change with no time passing is a cut, such as a reset while paused: a fade would never finish.
    this.fadeLeftSeconds = seconds > 0 ? this.fadeSeconds : 0;
  }

  private subtractFromResidue(pose: Pose): void {
    for (let channel = 0; channel < pose.length; channel++) {
      this.residue[channel] -= pose[channel];
    }
    // Only the root makes whole turns; it comes back the short way.
    for (
      let channel = channelOf(ROOT, Channel.pitch);
      channel <= channelOf(ROOT, Channel.roll);
      channel++
    ) {
      this.residue[channel] = wrapDegrees(this.residue[channel]);
    }
  }

  private addResidue(pose: Pose): void {
    if (this.fadeLeftSeconds === 0) {
      return;
    }
    const weight = MathUtils.smoothstep(this.fadeLeftSeconds, 0, this.fadeSeconds);
    for (let channel = 0; channel < pose.length; channel++) {
      pose[channel] += this.residue[channel] * weight;
    }
  }

  private compose(pose: Pose): void {
    pose.fill(0);
    IDLE.blendInto(pose, IDLE.progressAt(this.clockSeconds), 1, FULL);
    this.gait.blendInto(pose, this.scratch);
    this.prop?.grip.clip.blendInto(pose, 0, 1, FULL);
    if (this.posture) {
      const busy = this.posture.bothHands ? 0 : (this.prop?.grip.clip.layer ?? 0);
      this.layer(pose, this.posture, this.clockSeconds, FULL & ~busy);
    }
    if (this.gesture) {
      const busy = this.gesture.bothHands ? 0 : (this.prop?.grip.clip.layer ?? 0) & LEFT_ARM;
      const allowed = this.posture?.layer === FULL ? UPPER : FULL;
      this.layer(pose, this.gesture, this.gestureSeconds, allowed & ~busy);
    }
  }

  /** A clip always has the joints of its layer, and the others that it has keys for while standing. */
  private layer(pose: Pose, clip: Clip, seconds: number, allowed: JointMask): void {
    const progress = clip.progressAt(seconds);
    clip.blendInto(pose, progress, 1, allowed & clip.layer);
    clip.blendInto(pose, progress, 1 - this.gait.effort, allowed & ~clip.layer);
    if (clip.seat && allowed & (1 << HIPS)) {
      // The seat is the same size whoever sits on it.
      for (let axis = 0; axis < clip.seat.length; axis++) {
        pose[channelOf(HIPS, Channel.x + axis)] += clip.seat[axis] * (1 / this.place.scale - 1);
      }
    }
  }

  private look(pose: Pose, x: number, y: number, seconds: number): void {
    const bearing = Math.atan2(y - this.place.y, x - this.place.x) * MathUtils.RAD2DEG;
    const turn = wrapDegrees(bearing - this.place.headingDegrees);
    const able = Math.abs(turn) < BEHIND_DEGREES && this.gesture?.layer !== FULL;
    const wanted = able ? MathUtils.clamp(turn, -MAX_GAZE_DEGREES, MAX_GAZE_DEGREES) : 0;
    this.gazeDegrees = MathUtils.damp(this.gazeDegrees, wanted, GAZE_FOLLOW_PER_SECOND, seconds);
    pose[channelOf(SPINE, Channel.yaw)] += this.gazeDegrees * GAZE_SHARE.spine;
    pose[channelOf(CHEST, Channel.yaw)] += this.gazeDegrees * GAZE_SHARE.chest;
    const neck = channelOf(HEAD, Channel.yaw);
    pose[neck] = MathUtils.clamp(
      pose[neck] + this.gazeDegrees * GAZE_SHARE.head,
      -MAX_NECK_DEGREES,
      MAX_NECK_DEGREES,
    );
  }
}
