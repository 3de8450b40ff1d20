import { advance, type Point3, TURN } from "../common/geometry";
import type { World } from "../connection/world";
import type { Poses } from "../motion/poses";
import type { Scenery, Sight } from "../set/scenery";
import type { CameraMode } from "../studio/view";
import { openingShot, planShot } from "./overview";
import type { Principal } from "./principals";
import type { Pace, Rig } from "./rig";
import type { Shot } from "./shot";
import { StoryCamera } from "./story";

const CALM: Pace = { angle: 1.3, focus: 2.8 };
const BRISK: Pace = { angle: 4.5, focus: 6 };
const FOLLOW = { range: 9, pitch: 0.4, z: 1.1 };
const NEAR_FOCUS_SHARE = 0.22;

export interface Cue {
  mode: CameraMode;
  homeRequests: number;
  /** Whom the follow camera follows. */
  followed: number | undefined;
  principals: readonly Principal[];
  isStoryPlaying: boolean;
  /** Wall-clock and simulated seconds since the last cue. */
  elapsed: number;
  simulated: number;
  jumped: boolean;
}

/** Works the rig for one world, in whichever mode is asked for. */
export class Operator {
  private readonly story: StoryCamera;
  private mode: CameraMode | null = null;
  /** A move under way, which ends when it arrives or the user steers. */
  private move: ((shot: Shot) => Shot) | null = null;
  private homeRequests = 0;
  private people: readonly number[] = [];

  constructor(
    private readonly rig: Rig,
    private readonly world: World,
    private readonly poses: Poses,
    scenery: Scenery,
  ) {
    this.story = new StoryCamera(world, poses, scenery.solids);
  }

  steer(shot: Shot): void {
    this.move = null;
    this.rig.shot = shot;
  }

  /** Goes back to the view of the whole world. */
  private goHome(): void {
    const { size } = this.world.scene.ground;
    const opening = openingShot(size, this.poses, this.rig.lens);
    this.move = this.mode === "top" ? () => planShot(size, this.rig.lens) : () => opening;
  }

  update(cue: Cue): void {
    if (cue.mode !== this.mode) {
      this.changeMode(cue.mode);
    }
    if (cue.homeRequests !== this.homeRequests) {
      this.homeRequests = cue.homeRequests;
      this.goHome();
    }
    // At high speed the action outruns the wall clock, and the camera must too.
    const seconds = Math.max(cue.elapsed, cue.simulated);
    this.people = cue.followed === undefined ? [] : [cue.followed];
    if (cue.mode === "story") {
      this.tellStory(cue, seconds);
    } else if (cue.mode === "follow" && cue.followed !== undefined) {
      const focus: Point3 = [...this.poses.at(cue.followed), FOLLOW.z];
      this.rig.moveTowards({ ...this.rig.shot, focus }, BRISK, seconds);
    }
    if (this.move && this.rig.moveTowards(this.move(this.rig.shot), BRISK, cue.elapsed)) {
      this.move = null;
    }
  }

  /** What the scenery must not hide. */
  sights(): Sight[] {
    const { focus, range } = this.rig.shot;
    const around = [0, 1, 2, 3].map((side) =>
      advance(focus, this.rig.shot.azimuth + (side / 4) * TURN, range * NEAR_FOCUS_SHARE),
    );
    const places = this.mode === "top" ? [] : [focus, ...(this.people.length > 0 ? [] : around)];
    return [
      ...places.map(([x, y]): Sight => ({ point: [x, y, 1], isPerson: false })),
      ...this.people.flatMap((actor) =>
        [0.5, 1.7].map((z): Sight => ({ point: [...this.poses.at(actor), z], isPerson: true })),
      ),
    ];
  }

  private changeMode(mode: CameraMode): void {
    const previous = this.mode;
    const { size } = this.world.scene.ground;
    this.mode = mode;
    this.move = null;
    this.story.release();
    this.rig.allow({
      rotate: mode !== "top",
      pan: mode !== "follow",
      maxRange: Math.max(...size) * 6,
    });
    if (previous === null) {
      this.rig.shot = openingShot(size, this.poses, this.rig.lens);
    }
    if (mode === "follow") {
      this.move = (shot) => ({ ...shot, range: FOLLOW.range, pitch: FOLLOW.pitch });
    } else if (mode === "top" || previous === "top") {
      this.goHome();
    }
  }

  private tellStory(cue: Cue, seconds: number): void {
    const { rig, story } = this;
    if (!cue.isStoryPlaying) {
      if (story.subject) {
        story.release();
        this.goHome();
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
