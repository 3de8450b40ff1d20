/** The clips of protocol/clips.json, resampled at an even rate so that playing one needs no search. */
import library from "../../../protocol/clips.json";
import {
  Channel,
  channelOf,
  type JointMask,
  jointIndex,
  maskOf,
  type Pose,
  PROP_BONE,
} from "./rig";

/** Each key is [seconds, x, y, z]. */
type Keys = readonly (readonly number[])[];

interface ClipSource {
  duration: number;
  loop: boolean;
  layer: string;
  both_hands?: boolean;
  fade?: number;
  prop?: { name: string; turn: Keys };
  seat?: number[];
  gait?: { stride: number; stance: number };
  turn: Record<string, Keys>;
  move?: Record<string, Keys>;
}

interface Track {
  readonly joint: JointMask;
  readonly channel: number;
  readonly samples: Float32Array;
}

const SAMPLES_PER_SECOND = 60;
const AXES = 3;

function chordSlope(keys: Keys, from: number, column: number): number {
  return (keys[from + 1][column] - keys[from][column]) / (keys[from + 1][0] - keys[from][0]);
}

/** The harmonic mean of the chords on either side, which keeps the curve from overshooting a key. */
function slopeAt(keys: Keys, key: number, column: number, loop: boolean): number {
  const chords = keys.length - 1;
  if (!loop && (key === 0 || key === chords)) {
    return 0;
  }
  const before = chordSlope(keys, (key + chords - 1) % chords, column);
  const after = chordSlope(keys, key % chords, column);
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

function valueAt(keys: Keys, seconds: number, column: number, loop: boolean): number {
  const next = keys.findIndex((key) => key[0] > seconds);
  if (next <= 0) {
    return keys[next === 0 ? 0 : keys.length - 1][column];
  }
  const from = keys[next - 1];
  const to = keys[next];
  const span = to[0] - from[0];
  const t = (seconds - from[0]) / span;
  const leaving = slopeAt(keys, next - 1, column, loop) * (1 - t);
  const arriving = slopeAt(keys, next, column, loop) * t;
  const eased = (to[column] - from[column]) * t * t * (3 - 2 * t);
  return from[column] + eased + span * t * (1 - t) * (leaving - arriving);
}

export class Clip {
  readonly seconds: number;
  readonly loop: boolean;
  readonly layer: JointMask;
  /** The clip needs the left arm even when that carries something. */
  readonly bothHands: boolean;
  /** Seconds to blend in and out, where the usual would not do. */
  readonly fadeSeconds: number | undefined;
  /** The prop that it needs, which stands in for any other. */
  readonly prop: string | undefined;
  readonly seat: ClipSource["seat"];
  readonly gait: ClipSource["gait"];
  private readonly intervals: number;
  private readonly tracks: readonly Track[];

  constructor(source: ClipSource) {
    this.seconds = source.duration;
    this.loop = source.loop;
    this.layer = maskOf(source.layer);
    this.bothHands = source.both_hands ?? false;
    this.fadeSeconds = source.fade;
    this.prop = source.prop?.name;
    this.seat = source.seat;
    this.gait = source.gait;
    this.intervals = Math.ceil(source.duration * SAMPLES_PER_SECOND);
    this.tracks = [
      ...this.resample(source.turn, Channel.pitch),
      ...this.resample(source.move ?? {}, Channel.x),
      ...(source.prop
        ? [this.track("hand_r", channelOf(PROP_BONE, Channel.pitch), source.prop.turn)]
        : []),
    ];
  }

  /** How far through the clip, from 0 to 1, a player is after so many seconds. */
  progressAt(seconds: number): number {
    const cycles = seconds / this.seconds;
    return this.loop ? cycles - Math.floor(cycles) : Math.min(Math.max(cycles, 0), 1);
  }

  /** Moves the masked joints that this clip has keys for towards it by `weight`. */
  blendInto(pose: Pose, progress: number, weight: number, mask: JointMask): void {
    if (weight <= 0) {
      return;
    }
    const position = progress * this.intervals;
    const interval = Math.min(Math.floor(position), this.intervals - 1);
    const between = position - interval;
    for (const { joint, channel, samples } of this.tracks) {
      if ((joint & mask) === 0) {
        continue;
      }
      for (let axis = 0; axis < AXES; axis++) {
        const at = interval * AXES + axis;
        const value = samples[at] + (samples[at + AXES] - samples[at]) * between;
        pose[channel + axis] += (value - pose[channel + axis]) * weight;
      }
    }
  }

  private resample(tracks: Record<string, Keys>, firstChannel: number): Track[] {
    return Object.entries(tracks).map(([name, keys]) =>
      this.track(name, channelOf(jointIndex(name), firstChannel), keys),
    );
  }

  /** It plays whenever the clip has that joint. */
  private track(joint: string, channel: number, keys: Keys): Track {
    const samples = Float32Array.from({ length: (this.intervals + 1) * AXES }, (_, at) => {
      const seconds = (Math.floor(at / AXES) / this.intervals) * this.seconds;
      return valueAt(keys, seconds, 1 + (at % AXES), this.loop);
    });
    return { joint: maskOf(joint), channel, samples };
  }
}

const CLIPS: ReadonlyMap<string, Clip> = new Map(
  Object.entries<ClipSource>(library.clips).map(([name, source]) => [name, new Clip(source)]),
);

/** Worlds may play any name, since engines bring their own clips; those get the fallback. */
export function clipNamed(name: string): Clip {
  return CLIPS.get(name) ?? clipNamed(library.fallback);
}
