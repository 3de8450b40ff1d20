import { MathUtils } from "three";
import type { FrameDecoder } from "walkon-client";
import type { Bounds } from "../common/geometry";
import { Frame, type Translation } from "./frame";

/** The frames around the playhead. `earlier` and `later` widen the span, to measure speeds. */
export interface Moment {
  tick: number;
  from: Frame;
  to: Frame;
  share: number;
  earlier: Frame;
  later: Frame;
  /** Simulated seconds from the previous moment. Never negative. */
  seconds: number;
  /** Those seconds were gone through backwards. */
  rewinds?: boolean;
  /** The world was joined, reset or skipped ahead: nothing should glide. */
  jumped: boolean;
}

const MAX_FRAMES = 16;
/** How far, in frames, the playhead trails the newest one: the jitter that goes unseen. */
const DELAY_FRAMES = 2.5;
const CATCH_UP_PER_SECOND = 2;
/** A longer step than this is shown as a cut. */
export const MAX_GLIDE_TICKS = 20;
/** Positions come in whole centimetres, so a speed taken over one tick alone would flicker. */
export const SPEED_SPAN_TICKS = 2;

/** Buffers frames, and moves a playhead through them at an even pace. */
export class Playback {
  /** How many frames have arrived. */
  received = 0;
  /** The ticks from one frame to the next, at speed 1. */
  stride = 1;
  private frames: Frame[] = [];
  /** While a seek is under way: its frames, out of sight, and once it is known, the tick that ends it. */
  private seek: { frames: Frame[]; goal: number } | null = null;
  private hasLanded = false;
  /** Frames are reused: thousands of actors at 20 Hz would churn the heap. */
  private readonly spares: Frame[] = [];
  private playhead: number | null = null;
  private arrivedAt = 0;

  constructor(private readonly tickSeconds: number) {}

  get newestTick(): number | undefined {
    return this.frames.at(-1)?.tick;
  }

  /** The tick on view. */
  get shownTick(): number | undefined {
    return this.hasLanded ? this.newestTick : (this.playhead ?? this.newestTick);
  }

  /** The next moment is a jump to the newest frame. */
  cut(): void {
    this.playhead = null;
  }

  /** The picture stays as it is until `endSeek`, whatever frames come. */
  beginSeek(): void {
    this.seek = { frames: this.seek?.frames ?? [], goal: Infinity };
  }

  /** Goes straight to a tick, as soon as its frame has come. With none, the seek has failed. */
  endSeek(tick?: number): void {
    if (this.seek && tick !== undefined) {
      this.seek.goal = tick;
      this.land();
    } else {
      this.seek = null;
    }
  }

  /** Goes on from where the playback of the scene before an edit has got to. */
  takeOver(earlier: Playback, translation: Translation): void {
    const { received, stride, playhead, arrivedAt, hasLanded, frames, seek } = earlier;
    Object.assign(this, { received, stride, playhead, arrivedAt, hasLanded });
    this.seek = seek && { ...seek, frames: [] };
    const due = frames.findIndex(({ tick }) => tick >= (playhead ?? 0) - SPEED_SPAN_TICKS);
    const needed = frames.slice(Math.max(due - 1, 0));
    this.frames.push(...needed.map((frame) => frame.translated(translation)));
  }

  push(source: FrameDecoder, area: Bounds, nowSeconds: number): void {
    const frames = this.seek?.frames ?? this.frames;
    const newest = frames.at(-1);
    if (newest && (newest.epoch !== source.epoch || newest.tick > source.tick)) {
      this.spares.push(...frames.splice(0));
      this.playhead = this.seek ? this.playhead : null;
    } else if (newest?.tick === source.tick) {
      this.spares.push(...frames.splice(-1));
    } else if (frames.length === MAX_FRAMES) {
      this.spares.push(...frames.splice(0, 1));
    }
    const frame = this.spares.pop() ?? new Frame(source.x.length);
    frame.fill(source, area, ++this.received);
    frames.push(frame);
    this.arrivedAt = nowSeconds;
    this.land();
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
    if (this.hasLanded) {
      return this.goStraightTo(newest);
    }
    const previous = this.playhead ?? newest;
    const jumped = this.playhead === null || (pace.paused && newest - previous > MAX_GLIDE_TICKS);
    const ticksPerSecond = (pace.paused ? Math.max(pace.speed, 1) : pace.speed) / this.tickSeconds;
    let next = jumped ? newest : previous + elapsed * ticksPerSecond;
    if (!pace.paused) {
      const sinceArrival = (nowSeconds - this.arrivedAt) * ticksPerSecond;
      const ideal = newest + sinceArrival - DELAY_FRAMES * this.stride * Math.max(pace.speed, 1);
      next = MathUtils.damp(next, ideal, CATCH_UP_PER_SECOND, elapsed);
    }
    const tick = MathUtils.clamp(next, Math.max(previous, this.frames[0].tick), newest);
    this.playhead = tick;
    return { ...this.around(tick), tick, seconds: (tick - previous) * this.tickSeconds, jumped };
  }

  /** Of the older frames it keeps those just before the goal, which show how everyone is moving. */
  private land(): void {
    const newest = this.seek?.frames.at(-1);
    if (!this.seek || !newest || newest.tick < this.seek.goal) {
      return;
    }
    const sought = this.seek.frames;
    const all = [...this.frames, ...sought];
    this.frames = [...this.frames.filter(({ tick }) => tick < sought[0].tick), ...sought].filter(
      ({ tick }) => tick >= newest.tick - SPEED_SPAN_TICKS,
    );
    this.spares.push(...all.filter((frame) => !this.frames.includes(frame)));
    this.seek = null;
    this.hasLanded = true;
  }

  private goStraightTo(tick: number): Moment {
    const ticks = tick - (this.playhead ?? tick);
    const jumped = this.playhead === null || Math.abs(ticks) > MAX_GLIDE_TICKS;
    const seconds = jumped ? 0 : Math.abs(ticks) * this.tickSeconds;
    this.playhead = tick;
    this.hasLanded = false;
    return { ...this.around(tick), tick, seconds, rewinds: !jumped && ticks < 0, jumped };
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
