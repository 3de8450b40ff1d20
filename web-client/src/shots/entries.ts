// Between the world file's cameras and the scene's. An author sees an edit through the lens at
// once, in the past and in a take too, where no new scene comes.

import type { Camera, Coverage, Framing } from "walkon-client";
import schema from "../../../protocol/world.schema.json";
import type { Point, Point3 } from "../common/geometry";
import {
  type CameraEntry,
  entriesOf,
  type FramingEntry,
  listOf,
  secondsOf,
  tersely,
  type WorldFile,
} from "../editing/format";

const { properties: KEYS, dependencies } = schema.definitions.camera;
const FOLLOWING = dependencies.follows.properties;
const [, BEHIND_METRES, EYE_METRES] = FOLLOWING.at.default;

export const CHEST_METRES = FOLLOWING.looks_at.default[2];
export const LENS_MM = {
  min: schema.definitions.lens.minimum,
  max: schema.definitions.lens.maximum,
};
export const DEFAULTS = {
  lens: KEYS.lens.default,
  sensor: KEYS.sensor.default,
  aspect: ratioOf(KEYS.aspect.default),
  over: KEYS.over.default,
};

/** The usual ones, as people write them. */
export const ASPECTS = ["16:9", "1.85:1", "2.39:1", "4:3", "1:1", "9:16"];

const NAME_ORDER = new Intl.Collator("en", { numeric: true });

export function coverageOf({ cameras, shots, ground }: WorldFile): Required<Coverage> {
  const byName = (a: { name: string }, b: { name: string }): number =>
    NAME_ORDER.compare(a.name, b.name);
  return {
    cameras: entriesOf(cameras)
      .map(([name, entry]) => cameraOf(name, entry, ground.size))
      .sort(byName),
    shots: entriesOf(shots)
      .map(([name, entry]) => ({
        name,
        title: entry.title ?? null,
        camera: entry.camera ?? null,
        arc: entry.arc ?? null,
        beat: entry.beat ?? null,
        step: entry.step ?? null,
        time: secondsOf(entry.time ?? 0) ?? 0,
      }))
      .sort(byName),
  };
}

/** With nothing that would be so by default. */
export function entryOf({
  title,
  sensor,
  aspect,
  follows,
  pans,
  from,
  to,
  over,
}: Camera): CameraEntry {
  const entry = {
    title: title ?? undefined,
    ...from,
    sensor: sensor === DEFAULTS.sensor ? undefined : sensor,
    aspect: aspect === DEFAULTS.aspect ? undefined : aspectInWords(aspect),
    follows: tersely(follows),
    pans: pans || undefined,
    to: to ? differences(from, to) : undefined,
    over: to ? `${over}s` : undefined,
  };
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));
}

export function aspectInWords(aspect: number): string {
  return ASPECTS.find((words) => aspectOf(words) === aspect) ?? `${Number(aspect.toFixed(3))}:1`;
}

function ratioOf(written: CameraEntry["aspect"]): number {
  const [width, height = 1] = String(written).split(":").map(Number);
  return height > 0 ? width / height : Number.NaN;
}

function aspectOf(written: CameraEntry["aspect"]): number {
  const ratio = ratioOf(written);
  // What the daemon is about to refuse is on show for a moment.
  return ratio > 0 ? ratio : DEFAULTS.aspect;
}

function cameraOf(name: string, entry: CameraEntry, ground: Point): Camera {
  const follows = listOf(entry.follows);
  const pans = follows.length > 0 && entry.pans === true;
  const from = framingOf(entry, defaultFraming(follows.length > 0, pans, ground));
  return {
    name,
    title: entry.title ?? null,
    sensor: entry.sensor ?? DEFAULTS.sensor,
    aspect: aspectOf(entry.aspect),
    follows,
    pans,
    from,
    to: entry.to ? framingOf(entry.to, from) : null,
    over: secondsOf(entry.over ?? DEFAULTS.over) ?? DEFAULTS.over,
  };
}

function defaultFraming(follows: boolean, pans: boolean, [width, depth]: Point): Framing {
  const south: Point3 = [width / 2, 0, EYE_METRES + depth / 4];
  return {
    at: follows && !pans ? [0, BEHIND_METRES, EYE_METRES] : south,
    looks_at: follows ? [0, 0, CHEST_METRES] : [width / 2, depth / 2, CHEST_METRES],
    lens: DEFAULTS.lens,
  };
}

function framingOf({ at, looks_at, lens }: FramingEntry, rest: Framing): Framing {
  return { at: at ?? rest.at, looks_at: looks_at ?? rest.looks_at, lens: lens ?? rest.lens };
}

function differences(from: Framing, to: Framing): FramingEntry {
  const keys = (["at", "looks_at", "lens"] as const).filter(
    (key) => `${from[key]}` !== `${to[key]}`,
  );
  return Object.fromEntries(keys.map((key) => [key, to[key]]));
}
