// The camera for a take that has no shot list: the studio's story camera, run through it once.
import { MathUtils } from "three";
import { type ArcRun, isLive } from "walkon-client";
import { CALM } from "../camera/operator";
import { openingShot } from "../camera/overview";
import { principalsOf } from "../camera/principals";
import { StoryCamera } from "../camera/story";
import { lensOf, type Pose } from "../shots/pose";
import { approach, blend, eyeOf, type Shot } from "../shots/shot";
import type { Tableau } from "../stage/tableau";
import type { Effort } from "./effort";
import { AUTOMATIC_ASPECT, type Order } from "./order";
import type { Reenactment } from "./reenactment";
import type { Setup } from "./setup";

type Unnumbered = Omit<Setup, "number">;

const OPTICS = { lens: 35, sensor: 36, aspect: AUTOMATIC_ASPECT };
const LENS = lensOf(OPTICS);
/** A shorter shot would only be a flash. */
const LEAST_TICKS = 20;

/** One framing for each tick from a cut on. */
interface Run {
  from: number;
  framings: Shot[];
  isWide: boolean;
}

export function widePose({ world, poses }: Tableau): Pose {
  return poseOf(openingShot(world.scene, poses, LENS));
}

export async function automaticSetups(
  { take, span }: Order,
  reenactment: Reenactment,
  effort: Effort,
): Promise<Unnumbered[]> {
  const beats = new Set(take.marks.filter(({ kind }) => kind === "beat").map(({ from }) => from));
  const editor = new Editor();
  for await (const index of effort.count("Choosing shots", span.to - span.from + 1)) {
    const tick = span.from + index;
    const tableau = reenactment.moveTo(tick);
    const { focus } = editor.follow(tableau, take.arcsAt(tick), tick, beats.has(tick));
    await tableau.scenery.detailAround([focus], effort.breathe);
  }
  const lasting = editor.runs.filter(({ framings }) => framings.length >= LEAST_TICKS);
  const runs = lasting.length > 0 ? lasting : editor.runs.slice(-1);
  // Each takes in the flashes before it.
  const ends = runs.map(({ from, framings }) => from + framings.length).with(-1, span.to);
  return runs.map((run, index) => setupOf(run, ends[index - 1] ?? span.from, ends[index]));
}

/** Follows the story while one plays, with a cut at each beat, and otherwise shows the crowd. */
class Editor {
  readonly runs: Run[] = [];
  private story: { tableau: Tableau; camera: StoryCamera } | null = null;

  follow(tableau: Tableau, arcs: readonly ArcRun[], tick: number, isNewBeat: boolean): Shot {
    const { world, poses, scenery } = tableau;
    if (this.story?.tableau !== tableau) {
      this.story = { tableau, camera: new StoryCamera(world, poses, scenery) };
    }
    const isPlaying = arcs.some(isLive);
    if (isNewBeat || !isPlaying) {
      this.story.camera.release();
    }
    const run = this.runs.at(-1);
    const last = run?.framings.at(-1);
    const held = last && (isPlaying || run?.isWide) ? last : openingShot(world.scene, poses, LENS);
    const principals = principalsOf(world, arcs).filter(({ actor }) => poses.has(actor));
    const direction = this.story.camera.direct(principals, held, LENS, world.tickSeconds);
    if (!run || direction?.isCut || held !== last) {
      const shot = direction?.shot ?? held;
      this.runs.push({ from: tick, framings: [shot], isWide: !direction });
      return shot;
    }
    const shot = approach(held, direction?.shot ?? held, CALM, world.tickSeconds);
    run.framings.push(shot);
    return shot;
  }
}

function setupOf({ from: first, framings, isWide }: Run, from: number, to: number): Unnumbered {
  const framingAt = (tick: number): Shot => {
    const place = MathUtils.clamp(tick - first, 0, framings.length - 1);
    return blend(framings[Math.floor(place)], framings[Math.ceil(place)], place % 1, place % 1);
  };
  return {
    from,
    to,
    title: null,
    camera: "Automatic",
    poseAt: (tick) => poseOf(framingAt(tick)),
    sightsAt: (tick) => (isWide ? [] : [{ point: framingAt(tick).focus, isPerson: true }]),
  };
}

function poseOf(shot: Shot): Pose {
  return { eye: eyeOf(shot), focus: shot.focus, ...OPTICS };
}
