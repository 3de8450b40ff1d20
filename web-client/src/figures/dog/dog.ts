/** One dog's motion: it eases towards the stance of its trick, and trots or bounds as fast as it goes. */
import { Euler, MathUtils, Quaternion, Vector3 } from "three";
import { TURN } from "../../common/geometry";
import { type FigureInput, propOf, symbolAt } from "../input";
import type { Appearance } from "../looks";
import { createPerformance, type Performance, type Performer } from "../performer";
import { wrapDegrees } from "../placement";
import { type Prop, propNamed } from "../props";
import { JOINTS } from "../rig";
import { BELLY, Bone, DOG_BONE_COUNT, DOG_LEGS, type DogLeg, OFFSETS, PAW_RADIUS } from "./anatomy";
import { STANDING, type Stance, trickNamed } from "./tricks";

const STANCE_KEYS = Object.keys(STANDING) as (keyof Stance)[];
/** A gesture over a posture moves only these. */
const EXPRESSIONS = ["headPitch", "headYaw", "headRoll", "jaw", "ears", "wag"] as const;
const EASE_PER_SECOND = 14;
const WAG_HZ = 4.4;
const PADDLE_HZ = 2.6;
const MAX_GAZE_DEGREES = 70;
/** Speeds are in metres a second, and strides in metres a cycle. */
const TROT = { fullAt: 0.7, stride: 0.62, swing: 30 };
const BOUND = { from: 2, fullAt: 3, stride: 1.3, swing: 52, hop: 0.07, rock: 9 };

const positions = JOINTS.map(() => new Vector3());
const rotations = JOINTS.map(() => new Quaternion());
const performance = createPerformance({ positions, rotations });
const euler = new Euler();
const point = new Vector3();
const CROSSWISE = new Quaternion().setFromEuler(new Euler(0, 0, Math.PI / 2));

function turn(bone: number, pitch: number, yaw: number, roll: number): Quaternion {
  const { DEG2RAD } = MathUtils;
  euler.set(pitch * DEG2RAD, yaw * DEG2RAD, roll * DEG2RAD, "YXZ");
  return rotations[bone].setFromEuler(euler);
}

function locate(bone: number, offset: Vector3, target: Vector3): Vector3 {
  return target.copy(offset).applyQuaternion(rotations[bone]).add(positions[bone]);
}

export class Dog implements Performer {
  private readonly stance = { ...STANDING };
  private seconds: number;
  private speed = 0;
  /** In radians, through the cycle of the legs. */
  private phase = 0;

  constructor(private readonly appearance: Appearance) {
    this.seconds = appearance.phase * 10;
  }

  perform(input: FigureInput, actor: number, seconds: number): Performance {
    const propName = propOf(input, actor);
    const wanted = this.wantedStance(input, actor);
    const speed = Math.hypot(input.vx[actor], input.vy[actor]) / this.appearance.scale;
    // A change with no time passing is a cut.
    const share = seconds > 0 ? 1 - Math.exp(-EASE_PER_SECOND * seconds) : 1;
    for (const key of STANCE_KEYS) {
      this.stance[key] += (wanted[key] - this.stance[key]) * share;
    }
    this.speed += ((wanted.paddle > 0 ? 0 : speed) - this.speed) * share;
    const stride = MathUtils.lerp(TROT.stride, BOUND.stride, this.bounding);
    const onward = input.rewinds ? -seconds : seconds;
    this.phase += (wanted.paddle > 0 ? PADDLE_HZ : this.speed / stride) * onward * TURN;
    this.seconds += seconds;
    this.poseTrunk();
    for (const leg of DOG_LEGS) {
      this.poseLeg(leg);
    }
    this.ground();
    this.bite(propName === undefined ? undefined : propNamed(propName));
    performance.top = locate(Bone.head, OFFSETS.crown, point).y;
    return performance;
  }

  private get bounding(): number {
    return MathUtils.smoothstep(this.speed, BOUND.from, BOUND.fullAt);
  }

  private wantedStance(input: FigureInput, actor: number): Stance {
    const posture = trickNamed(symbolAt(input, input.posture[actor]))?.(this.seconds);
    const gesture = trickNamed(symbolAt(input, input.clip[actor]))?.(this.seconds);
    const stance = { ...STANDING, ...(posture ?? gesture) };
    for (const key of EXPRESSIONS) {
      stance[key] = gesture?.[key] ?? stance[key];
    }
    const east = input.gazeX[actor] - input.x[actor];
    const north = input.gazeY[actor] - input.y[actor];
    const gaze = wrapDegrees(Math.atan2(north, east) * MathUtils.RAD2DEG - input.heading[actor]);
    if (!Number.isNaN(gaze)) {
      stance.headYaw += MathUtils.clamp(gaze, -MAX_GAZE_DEGREES, MAX_GAZE_DEGREES);
    }
    return stance;
  }

  private poseTrunk(): void {
    const { stance, bounding, phase } = this;
    const flap = stance.ears + bounding * (40 + 25 * Math.sin(phase));
    const wag = stance.wag * Math.sin(this.seconds * WAG_HZ * TURN);
    positions[Bone.body].set(0, 0, 0);
    turn(Bone.body, stance.pitch + bounding * BOUND.rock * Math.cos(phase), 0, stance.roll);
    locate(Bone.body, OFFSETS.tail, positions[Bone.tail]);
    turn(Bone.tail, stance.tail - 35 * bounding, 0, wag).premultiply(rotations[Bone.body]);
    locate(Bone.body, OFFSETS.neck, positions[Bone.neck]);
    turn(Bone.neck, stance.stoop, 0, 0).premultiply(rotations[Bone.body]);
    locate(Bone.neck, OFFSETS.head, positions[Bone.head]);
    const head = turn(Bone.head, stance.headPitch, stance.headYaw, stance.headRoll);
    locate(Bone.head, OFFSETS.jaw, positions[Bone.jaw]);
    turn(Bone.jaw, stance.jaw + 18 * bounding, 0, 0).premultiply(head);
    locate(Bone.head, OFFSETS.leftEar, positions[Bone.leftEar]);
    turn(Bone.leftEar, 0, 0, flap).premultiply(head);
    locate(Bone.head, OFFSETS.rightEar, positions[Bone.rightEar]);
    turn(Bone.rightEar, 0, 0, -flap).premultiply(head);
  }

  /** In a trot diagonal legs move together, and in a bound the front pair and the hind pair do. */
  private poseLeg({ upper, lower, offset, isFront, isLeft }: DogLeg): void {
    const { stance, bounding } = this;
    const lag = (isFront ? 0 : 0.5) + (isLeft ? 0 : MathUtils.lerp(0.5, 0.1, bounding));
    const phase = this.phase + lag * TURN;
    const effort = MathUtils.smoothstep(this.speed, 0, TROT.fullAt);
    const reach = effort * MathUtils.lerp(TROT.swing, BOUND.swing, bounding) + stance.paddle;
    const swing = reach * Math.sin(phase);
    const fold = 1.6 * reach * Math.max(-Math.cos(phase), 0);
    locate(Bone.body, offset, positions[upper]);
    turn(upper, (isFront ? stance.frontUpper : stance.hindUpper) + swing - fold / 3, 0, 0);
    locate(upper, OFFSETS.knee, positions[lower]);
    turn(lower, (isFront ? stance.frontLower : stance.hindLower) + swing + fold, 0, 0);
  }

  /** Stands the dog on whatever part of it is lowest. */
  private ground(): void {
    let lowest = 0;
    for (const { lower } of DOG_LEGS) {
      lowest = Math.min(lowest, locate(lower, OFFSETS.paw, point).y - PAW_RADIUS);
    }
    for (const { centre, radius } of BELLY) {
      lowest = Math.min(lowest, locate(Bone.body, centre, point).y - radius);
    }
    const hop = this.bounding * BOUND.hop * Math.sin(this.phase) ** 2;
    for (let bone = 0; bone < DOG_BONE_COUNT; bone++) {
      positions[bone].y += this.stance.lift + hop - lowest;
    }
  }

  /** What is long goes across the jaws. */
  private bite(prop: Prop | undefined): void {
    performance.prop = prop;
    performance.propTurn.copy(rotations[Bone.head]);
    if (prop?.topples) {
      performance.propTurn.multiply(CROSSWISE);
    }
    locate(Bone.head, OFFSETS.mouth, performance.grip);
    const [x, y, z] = prop?.bite ?? [0, 0, 0];
    performance.grip.sub(point.set(x, y, z).applyQuaternion(performance.propTurn));
  }
}
