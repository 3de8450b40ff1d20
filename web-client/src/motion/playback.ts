import { MathUtils } from "three";

const CHANNELS = [
  "x",
  "y",
  "heading",
  "clip",
  "posture",
  "prop",
  "speech",
  "gaze",
  "level",
] as const;

type Channels = Readonly<Record<"x" | "y" | "heading", Float32Array>> &
  Readonly<Record<"clip" | "posture" | "prop" | "speech" | "gaze" | "level", Int32Array>>;

export type Frame = Channels & { readonly tick: number; readonly epoch: number };

/** The frames around the playhead. `earlier` and `later` widen the span, to measure speeds. */
export interface Moment {
  tick: number;
  from: Frame;
  to: Frame;
  share: number;
  earlier: Frame;
  later: Frame;
  /** Simulated seconds since the previous moment. */
  seconds: number;
  /** The world was joined, reset or skipped ahead: nothing should glide. */
  jumped: boolean;
}

const MAX_FRAMES = 16;
/** How far, in frames, the playhead trails the newest one: the jitter that goes unseen. */
const DELAY_FRAMES = 2.5;
const CATCH_UP_PER_SECOND = 2;
/** A longer step than this is shown as a cut. */
const MAX_GLIDE_TICKS = 20;
/** Positions come in whole centimetres, so a speed taken over one tick alone would flicker. */
const SPEED_SPAN_TICKS = 2;

/** Buffers frames, and moves a playhead through them at an even pace. */
export class Playback {
  private frames: Frame[] = [];
  private playhead: number | null = null;
  private arrivedAt = 0;

  constructor(private readonly tickSeconds: number) {}

  get newestTick(): number | undefined {
    return this.frames.at(-1)?.tick;
  }

  push(source: Frame, nowSeconds: number): void {
    const newest = this.frames.at(-1);
    if (newest && (newest.epoch !== source.epoch || newest.tick > source.tick)) {
      this.frames = [];
      this.playhead = null;
    } else if (newest?.tick === source.tick) {
      this.frames.pop();
    }
    const spare = this.frames.length === MAX_FRAMES ? this.frames.shift() : undefined;
    this.frames.push(copyFrame(source, spare));
    this.arrivedAt = nowSeconds;
  }

  advance(
    nowSeconds: number,
    elapsed: number,
    pace: { paused: boolean; speed: number },
  ): Moment | null {
    const newest = this.newestTick;
    if (newest === undefined) {
      return null;
    }
    const previous = this.playhead ?? newest;
    const jumped = this.playhead === null || (pace.paused && newest - previous > MAX_GLIDE_TICKS);
    const ticksPerSecond = (pace.paused ? Math.max(pace.speed, 1) : pace.speed) / this.tickSeconds;
    let next = jumped ? newest : previous + elapsed * ticksPerSecond;
    if (!pace.paused) {
      const sinceArrival = (nowSeconds - this.arrivedAt) * ticksPerSecond;
      const ideal = newest + sinceArrival - DELAY_FRAMES * Math.max(pace.speed, 1);
      next = MathUtils.damp(next, ideal, CATCH_UP_PER_SECOND, elapsed);
    }
    const tick = MathUtils.clamp(next, Math.max(previous, this.frames[0].tick), newest);
    this.playhead = tick;
    return { ...this.around(tick), tick, seconds: (tick - previous) * this.tickSeconds, jumped };
  }

  private around(tick: number): Pick<Moment, "from" | "to" | "share" | "earlier" | "later"> {
    const { frames } = this;
    const index = frames.findIndex((frame) => frame.tick >= tick);
    const to = frames[index];
    const from = frames[index - 1] ?? to;
    return {
      from,
      to,
      share: from === to ? 1 : MathUtils.inverseLerp(from.tick, to.tick, tick),
      earlier: frames.find((frame) => frame.tick >= from.tick - SPEED_SPAN_TICKS) ?? from,
      later: frames.findLast((frame) => frame.tick <= to.tick + SPEED_SPAN_TICKS) ?? to,
    };
  }
}

/** Reuses a spare frame's arrays: thousands of actors at 20 Hz would churn the heap. */
function copyFrame(source: Frame, spare: Frame | undefined): Frame {
  const arrays = CHANNELS.map((name) => {
    spare?.[name].set(source[name]);
    return [name, spare?.[name] ?? source[name].slice()];
  });
  return { ...(Object.fromEntries(arrays) as Channels), tick: source.tick, epoch: source.epoch };
}
