import { MathUtils } from "three";
import { advance, type Point, type Point3, TURN, turnBetween } from "../common/geometry";
import type { World } from "../connection/world";
import { RIG_HEIGHT_M } from "../figures/rig";
import type { Poses } from "../motion/poses";
import type { Scenery, Sight } from "../set/scenery";
import type { Pace, Shot } from "../shots/shot";
import { covers } from "./angles";
import { EYES_PITCH, eyesShot, gazeAzimuth } from "./eyes";
import { openingShot, pitchAt, wholeShot } from "./overview";
import type { Principal } from "./principals";
import { FIELD_OF_VIEW_DEGREES, type Rig } from "./rig";
import { StoryCamera } from "./story";

export const CALM: Pace = { angle: 1.3, focus: 2.8 };
const BRISK: Pace = { angle: 4.5, focus: 6 };
const FOLLOW = { range: 9, pitch: 0.4 };
const ONLOOKER = { range: 20, pitch: 0.5 };
const PLAY = { range: 11, pitch: 0.44 };
/** Somebody who is in the world needs to see more of what is beside them. */
const WIDE_DEGREES: Partial<Record<CameraMode, number>> = { play: 42, eyes: 60 };
const HEAD_TURN_PER_SECOND = 4;
/** The follow camera looks at the waist, and from close by at the face. */
const FOLLOWED = { waistZ: 1.1, waistFrom: 6, faceZ: 1.55, faceUpTo: 2 };
const DIVE = { share: 0.25, leastRange: 10 };
/** From further off, a building that vanished would be only a hole in the town. */
const MAX_CUTAWAY_RANGE = 80;
const MAX_PLAN_RANGE = 300;
const MAX_THINNING_RANGE = 20;
const NEAR_FOCUS_SHARE = 0.22;

export type CameraMode = "story" | "orbit" | "top" | "follow" | "play" | "eyes" | "lens";

/** Down to a point, or with none, up to see the whole world. */
export interface Flight {
  to?: Point;
}

export interface Cue {
  mode: CameraMode;
  flight: Flight | null;
  /** Whom the camera follows or looks out of, and the height of their head. */
  followed: number | undefined;
  headHeight: number;
  /** Whether they are this page's, who walks the way that the camera looks. */
  isPlayed: boolean;
  principals: readonly Principal[];
  isStoryPlaying: boolean;
  /** Wall-clock and simulated seconds since the last cue. */
  elapsed: number;
  simulated: number;
  jumped: boolean;
}

function isTracking(mode: CameraMode | null): boolean {
  return mode === "follow" || mode === "play";
}

/** Works the rig for one world, in whichever mode is asked for. */
export class Operator {
  private readonly story: StoryCamera;
  private mode: CameraMode | null = null;
  /** A move under way, which ends when it arrives or the user steers. */
  private move: ((shot: Shot) => Shot) | null = null;
  private flight: Cue["flight"] | undefined;
  private followed: number | undefined;
  private people: readonly number[] = [];

  constructor(
    private readonly rig: Rig,
    private readonly world: World,
    private readonly poses: Poses,
    private readonly scenery: Scenery,
  ) {
    this.story = new StoryCamera(world, poses, scenery);
  }

  /** After an edit, goes on from where the operator of the earlier scene was. */
  takeOver(earlier: Operator): void {
    const translate = (id: number): number | undefined =>
      this.world.actorNamed(earlier.world.scene.objects[id].name);
    this.mode = earlier.mode;
    this.move = earlier.move;
    this.flight = earlier.flight;
    this.followed = earlier.followed === undefined ? undefined : translate(earlier.followed);
    this.story.takeOver(earlier.story, translate);
  }

  steer(shot: Shot): void {
    this.move = null;
    this.rig.shot = shot;
  }

  /** Most of the way down to a point, or with none, up to see the whole world. */
  private fly(to: Point | undefined): void {
    if (!to) {
      this.showAll();
      return;
    }
    const { shot } = this.rig;
    const range = Math.max(shot.range * DIVE.share, Math.min(shot.range, DIVE.leastRange));
    const pitch = this.mode === "top" ? shot.pitch : Math.min(shot.pitch, pitchAt(2 * range));
    const focus: Point3 = [...this.scenery.plan.nearestOpen(to), 1];
    this.move = () => ({ ...shot, focus, range, pitch });
  }

  private showAll(): void {
    this.move = () => wholeShot(this.world.scene.ground.size, this.rig.lens, this.mode === "top");
  }

  /** In a large world it stays over the same place. */
  private pullBack(): void {
    const { shot, lens } = this.rig;
    const opening = openingShot(this.world.scene, this.poses, lens);
    const focus = this.isTooLargeToShow() ? shot.focus : opening.focus;
    this.move = () => ({ ...opening, focus });
  }

  private isTooLargeToShow(): boolean {
    return wholeShot(this.world.scene.ground.size, this.rig.lens, true).range > MAX_PLAN_RANGE;
  }

  update(cue: Cue): void {
    if (cue.mode !== this.mode) {
      this.changeMode(cue.mode);
    }
    if (cue.followed !== undefined && cue.followed !== this.followed) {
      this.join(cue.mode, cue.followed);
    }
    this.followed = cue.followed;
    // A flight that was asked for before this world was joined is over.
    if (cue.flight && this.flight !== undefined && cue.flight !== this.flight) {
      this.fly(cue.flight.to);
    }
    this.flight = cue.flight;
    // At high speed the action outruns the wall clock, and the camera must too.
    const seconds = Math.max(cue.elapsed, cue.simulated);
    this.people = cue.followed === undefined ? [] : [cue.followed];
    if (cue.mode === "story") {
      this.tellStory(cue, seconds);
    } else if (cue.mode === "eyes" && cue.followed !== undefined) {
      this.lookOut(cue, cue.followed, seconds);
    } else if (isTracking(cue.mode) && cue.followed !== undefined) {
      const far = MathUtils.smoothstep(this.rig.shot.range, FOLLOWED.faceUpTo, FOLLOWED.waistFrom);
      const z = MathUtils.lerp(FOLLOWED.faceZ, FOLLOWED.waistZ, far);
      const focus: Point3 = [...this.poses.at(cue.followed), (z * cue.headHeight) / RIG_HEIGHT_M];
      this.rig.moveTowards({ ...this.rig.shot, focus }, BRISK, seconds);
    }
    if (this.move && this.rig.moveTowards(this.move(this.rig.shot), BRISK, cue.elapsed)) {
      this.move = null;
    }
  }

  /** What the scenery must not hide. */
  sights(): Sight[] {
    const { focus, range } = this.rig.shot;
    if (range > MAX_CUTAWAY_RANGE || this.mode === "eyes" || this.rig.pose) {
      return [];
    }
    const around = [0, 1, 2, 3].map((side) =>
      advance(focus, this.rig.shot.azimuth + (side / 4) * TURN, range * NEAR_FOCUS_SHARE),
    );
    const places = this.mode === "top" ? [] : [focus, ...(this.people.length > 0 ? [] : around)];
    return [
      ...places
        .filter(([x, y]) => this.scenery.plan.isOpen(x, y))
        .map(([x, y]): Sight => ({ point: [x, y, 1], isPerson: false })),
      ...this.people.flatMap((actor) =>
        [0.5, 1.7].map((z): Sight => ({ point: [...this.poses.at(actor), z], isPerson: true })),
      ),
    ];
  }

  /** The bystanders who hide the people whom the camera is on. */
  blockers(): number[] {
    const { people, poses, mode } = this;
    const { eye, shot } = this.rig;
    if (
      people.length === 0 ||
      shot.range > MAX_THINNING_RANGE ||
      (mode !== "story" && !isTracking(mode))
    ) {
      return [];
    }
    const waists = people.map((actor): Point3 => [...poses.at(actor), FOLLOWED.waistZ]);
    const place: [number, number] = [0, 0];
    const hides = (waist: Point3): boolean => covers(place, eye, waist);
    return poses.where((actor) => {
      place[0] = poses.x[actor];
      place[1] = poses.y[actor];
      return waists.some(hides) && !people.includes(actor);
    });
  }

  private changeMode(mode: CameraMode): void {
    const previous = this.mode;
    const { size } = this.world.scene.ground;
    this.mode = mode;
    this.move = null;
    this.followed = undefined;
    this.story.release();
    this.rig.fieldOfView = WIDE_DEGREES[mode] ?? FIELD_OF_VIEW_DEGREES;
    this.rig.allow({
      rotate: mode !== "top",
      pan: !isTracking(mode) && mode !== "eyes",
      maxRange: Math.max(...size) * 6,
    });
    if (previous === null && !this.rig.pose) {
      this.rig.shot = openingShot(this.world.scene, this.poses, this.rig.lens);
    }
    if (mode === "follow") {
      this.move = (shot) => ({ ...shot, range: FOLLOW.range, pitch: FOLLOW.pitch });
    } else if (mode === "lens") {
      this.move = null;
    } else if (mode === "top" || previous === "top") {
      this.tilt(mode === "top");
    } else if (previous === "eyes" || previous === "play") {
      this.move = (shot) => ({ ...shot, ...ONLOOKER });
    }
  }

  /** Goes to somebody whom the camera was not on. */
  private join(mode: CameraMode, actor: number): void {
    const azimuth = MathUtils.degToRad(this.poses.heading[actor]) + Math.PI;
    if (mode === "play") {
      this.move = (shot) => ({ ...shot, ...PLAY, azimuth });
    } else if (mode === "eyes") {
      this.move = null;
      this.rig.shot = { ...this.rig.shot, azimuth, pitch: EYES_PITCH };
    }
  }

  private lookOut({ headHeight, isPlayed }: Cue, actor: number, seconds: number): void {
    const { azimuth, pitch } = this.rig.shot;
    const share = isPlayed ? 0 : 1 - Math.exp(-HEAD_TURN_PER_SECOND * seconds);
    const turn = turnBetween(azimuth, gazeAzimuth(actor, this.poses)) * share;
    const head: Point3 = [...this.poses.at(actor), headHeight];
    // A turn too small to see would keep a paused world from coming to rest.
    this.rig.shot = eyesShot(head, azimuth + (Math.abs(turn) < 1e-4 ? 0 : turn), pitch);
  }

  /** A world that is small enough is shown whole; in a larger one the camera keeps its place. */
  private tilt(isOverhead: boolean): void {
    const { shot, lens } = this.rig;
    const plan = wholeShot(this.world.scene.ground.size, lens, true);
    if (this.isTooLargeToShow()) {
      const range = Math.max(shot.range, MAX_CUTAWAY_RANGE);
      this.move = () => ({
        ...plan,
        focus: shot.focus,
        range,
        pitch: isOverhead ? plan.pitch : pitchAt(range),
      });
    } else if (isOverhead) {
      this.showAll();
    } else {
      this.pullBack();
    }
  }

  private tellStory(cue: Cue, seconds: number): void {
    const { rig, story } = this;
    if (!cue.isStoryPlaying) {
      if (story.subject) {
        story.release();
        this.pullBack();
      }
      return;
    }
    if (cue.jumped) {
      story.release();
    }
    const direction = story.direct(cue.principals, rig.shot, rig.lens, seconds);
    if (!direction) {
      return;
    }
    this.move = null;
    this.people = story.subject?.actors ?? [];
    if (direction.isCut) {
      rig.shot = direction.shot;
    } else {
      rig.moveTowards(direction.shot, CALM, seconds);
    }
  }
}
