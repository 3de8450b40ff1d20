// What an author does to cameras and shots by way of the 3D view and the playhead.

import type { Camera } from "walkon-client";
import type { Point } from "../../common/geometry";
import { type Change, create, set } from "../../editing/changes";
import { type Cue, cueAt } from "../../editing/cues";
import type { Outcome } from "../../editing/draft";
import { entriesOf, tersely, type WorldFile } from "../../editing/format";
import type { Format } from "../../shots/cameras";
import { CHEST_METRES, DEFAULTS, entryOf, LENS_MM } from "../../shots/entries";
import { middleOf, placed, placingOf, poseAtEnd } from "../../stage/reframing";
import type { Studio } from "../../studio/context";
import type { End } from "../../studio/cutting";
import { beatsOf } from "../story/order";

/** A film has one, so a new camera takes it from those that there are. */
export function formatOf({ cutting }: Studio): Format {
  const { sensor, aspect } = cutting.get().coverage.cameras[0] ?? DEFAULTS;
  return { sensor, aspect };
}

export function addCamera(studio: Studio): void {
  const [name, change] = cameraFromView(studio) ?? [];
  if (name && change) {
    void studio.draft.edit(change);
    studio.bench.select(["cameras", name]);
    studio.cutting.lookThrough(name);
  }
}

/** To the camera that is being looked through, or else to a new one that sees what the view does. */
export function addShot(studio: Studio): void {
  const { draft, bench, cutting, view } = studio;
  const through = view.get().camera === "lens" ? cutting.get().through : null;
  const [camera, change] = through === null ? (cameraFromView(studio) ?? []) : [through];
  const name = draft.freshName(["shots"], "shot1");
  void draft.edit(
    ...(change ? [change] : []),
    create(["shots", name], { camera, ...nextCue(studio) }),
  );
  bench.select(...(camera ? [["cameras", camera]] : []), ["shots", name]);
}

/** An arc that the world no longer has, or never stored, can cue nothing. */
export function cueAtPlayhead({ reel, session, draft }: Studio): Cue {
  const marks = reel.get().marks.filter((mark) => "arc" in mark && draft.read(["arcs", mark.arc]));
  return cueAt(marks, reel.tick, session.get().world?.scene.tick_ms ?? 0);
}

export function frameFromView(studio: Studio, camera: Camera, end: End): void {
  const pose = studio.view.get().vantage?.pose(camera);
  if (pose) {
    const placing = placingOf(pose, camera.pans, anchorOf(studio, camera.follows));
    void studio.draft.edit(...placed(camera.name, end, placing));
    studio.cutting.lookThrough(camera.name, end);
  }
}

/** The camera stays where it is now. It turns only to somebody whom it did not follow before. */
export function follow(
  studio: Studio,
  camera: Camera,
  follows: readonly string[],
  wantsPan: boolean,
): Outcome {
  const [before, after] = [anchorOf(studio, camera.follows), anchorOf(studio, follows)];
  const pans = wantsPan && follows.length > 0;
  const turns = follows.some((name) => !camera.follows.includes(name));
  const ends: End[] = camera.to ? ["from", "to"] : ["from"];
  const path = ["cameras", camera.name];
  return studio.draft.edit(
    set([...path, "follows"], tersely(follows)),
    set([...path, "pans"], pans || undefined),
    ...ends.flatMap((end) => {
      const { eye, focus } = poseAtEnd(camera, end, before);
      const aim = { eye, focus: turns ? ([...after, CHEST_METRES] as const) : focus };
      return placed(camera.name, end, placingOf(aim, pans, after));
    }),
  );
}

function anchorOf({ session, view }: Studio, names: readonly string[]): Point {
  const { world } = session.get();
  return world ? middleOf(names, world, view.get().vantage?.poses()) : [0, 0];
}

function cameraFromView(studio: Studio): [name: string, Change] | undefined {
  const format = formatOf(studio);
  const pose = studio.view.get().vantage?.pose(format);
  if (!pose) {
    return undefined;
  }
  const name = studio.draft.freshName(["cameras"], "camera1");
  const lens = Math.min(Math.max(Math.round(pose.lens), LENS_MM.min), LENS_MM.max);
  const from = { ...placingOf(pose, false, [0, 0]), lens };
  const camera = {
    ...DEFAULTS,
    ...format,
    name,
    title: null,
    follows: [],
    pans: false,
    from,
    to: null,
  };
  return [name, create(["cameras", name], entryOf(camera))];
}

/** The playhead. While no arc plays there, the first beat that has no shot is the likelier wish. */
function nextCue(studio: Studio): Cue {
  const cue = cueAtPlayhead(studio);
  const { arcs, shots } = studio.draft.get().document as WorldFile;
  const open = entriesOf(arcs)
    .flatMap(([arc, entry]): Cue[] =>
      beatsOf(entry).length > 0 ? beatsOf(entry).map((beat) => ({ arc, beat })) : [{ arc }],
    )
    .find(
      ({ arc, beat }) =>
        !entriesOf(shots).some(([, shot]) => shot.arc === arc && shot.beat === beat),
    );
  return cue.arc === undefined && studio.reel.get().mode === "live" ? (open ?? cue) : cue;
}
