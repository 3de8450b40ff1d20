import { NONE } from "walkon-client";
import { type Bounds, NOWHERE, type Point } from "../common/geometry";
import { Frame, LABELS } from "../connection/frame";
import type { Moment } from "../connection/playback";
import type { World } from "../connection/world";
import type { FigureInput } from "../figures";
import { lookWord } from "../set/looks";

/**
 * Where people are and what they are doing at the playhead. Its arrays are indexed by actor, and
 * are kept up only for those who are streamed: the first `count` of `ids`.
 */
export class Poses implements FigureInput {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly heading: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly gazeX: Float32Array;
  readonly gazeY: Float32Array;
  readonly clip: Int32Array;
  readonly posture: Int32Array;
  readonly prop: Int32Array;
  readonly speech: Int32Array;
  readonly gaze: Int32Array;
  readonly level: Int32Array;
  readonly symbols: readonly string[];
  readonly propModels = new Map<string, string>();
  ids: Int32Array = new Int32Array();
  count = 0;
  rewinds = false;
  /** The part of the world that is streamed. */
  area: Bounds = NOWHERE;
  private frame = new Frame(0);
  private sampled = { serial: 0, tick: 0 };

  constructor(private readonly world: World) {
    const numbers = (): Float32Array => new Float32Array(world.scene.actor_count);
    const labels = (): Int32Array => new Int32Array(world.scene.actor_count).fill(NONE);
    [this.x, this.y, this.heading] = [numbers(), numbers(), numbers()];
    [this.vx, this.vy, this.gazeX, this.gazeY] = [numbers(), numbers(), numbers(), numbers()];
    [this.clip, this.posture, this.prop] = [labels(), labels(), labels()];
    [this.speech, this.gaze, this.level] = [labels(), labels(), labels()];
    this.symbols = world.symbols;
    for (const [type, { look }] of Object.entries(world.scene.types)) {
      this.propModels.set(type, lookWord(look, "model") ?? type);
    }
  }

  /** Where the playhead is. */
  get tick(): number {
    return this.sampled.tick;
  }

  /** Whether an object is an actor who is streamed. */
  has(object: number): boolean {
    return object >= 0 && object < this.x.length && this.frame.rowOf(object) >= 0;
  }

  /** Crowds are nowhere in particular, and neither is an actor who is not streamed. */
  placeOf(object: number): Point | undefined {
    if (this.has(object)) {
      return this.at(object);
    }
    return object < this.x.length ? undefined : this.world.placeOfThing(object);
  }

  at(actor: number): Point {
    return [this.x[actor], this.y[actor]];
  }

  speedOf(actor: number): number {
    return Math.hypot(this.vx[actor], this.vy[actor]);
  }

  /** Those within a distance of a point, the nearest first. */
  near([x, y]: Point, metres: number): number[] {
    const squared = (actor: number): number => (this.x[actor] - x) ** 2 + (this.y[actor] - y) ** 2;
    return this.where((actor) => squared(actor) < metres ** 2).sort(
      (a, b) => squared(a) - squared(b),
    );
  }

  where(test: (actor: number) => boolean): number[] {
    const found: number[] = [];
    for (let row = 0; row < this.count; row++) {
      if (test(this.ids[row])) {
        found.push(this.ids[row]);
      }
    }
    return found;
  }

  /** Stands somebody who is not streamed at a point, doing nothing. */
  assume(actor: number, [x, y]: Point): void {
    [this.x[actor], this.y[actor], this.vx[actor], this.vy[actor]] = [x, y, 0, 0];
    for (const name of LABELS) {
      this[name][actor] = NONE;
    }
  }

  /** Returns whether anything may have changed. */
  sample(moment: Moment): boolean {
    const { to, tick } = moment;
    const isNewFrame = to.serial !== this.sampled.serial;
    if (!isNewFrame && tick === this.sampled.tick) {
      return false;
    }
    this.sampled = { serial: to.serial, tick };
    this.rewinds = moment.rewinds ?? false;
    if (isNewFrame) {
      this.adopt(to);
    }
    this.interpolate(moment);
    this.aimGazes();
    return true;
  }

  private adopt(frame: Frame): void {
    const { ids, count, area } = frame;
    Object.assign(this, { frame, ids, count, area });
    for (const name of LABELS) {
      const [values, column] = [this[name], frame.columns[name]];
      for (let row = 0; row < count; row++) {
        values[ids[row]] = column[row];
      }
    }
  }

  /** For somebody who is missing from a frame, the nearest that has them stands in. */
  private interpolate({ from, to, share, earlier, later }: Moment): void {
    for (let row = 0; row < this.count; row++) {
      const actor = this.ids[row];
      const start = from.rowOf(actor) < 0 ? to : from;
      const startRow = start.rowOf(actor);
      const { x, y, heading } = start.columns;
      const turn = to.columns.heading[row] - heading[startRow];
      // Written out, since V8 boxes the numbers of any call that it does not inline.
      this.x[actor] = x[startRow] + (to.columns.x[row] - x[startRow]) * share;
      this.y[actor] = y[startRow] + (to.columns.y[row] - y[startRow]) * share;
      this.heading[actor] = heading[startRow] + (turn - 360 * Math.round(turn / 360)) * share;
      const first = earlier.rowOf(actor) < 0 ? start : earlier;
      this.measureVelocity(actor, first, later.rowOf(actor) < 0 ? to : later);
    }
  }

  private measureVelocity(actor: number, first: Frame, last: Frame): void {
    const seconds = Math.max(last.tick - first.tick, 1) * this.world.tickSeconds;
    const firstRow = first.rowOf(actor);
    const lastRow = last.rowOf(actor);
    this.vx[actor] = (last.columns.x[lastRow] - first.columns.x[firstRow]) / seconds;
    this.vy[actor] = (last.columns.y[lastRow] - first.columns.y[firstRow]) / seconds;
  }

  private aimGazes(): void {
    const { actor_count } = this.world.scene;
    for (let row = 0; row < this.count; row++) {
      const actor = this.ids[row];
      const target = this.gaze[actor];
      const thing = target >= actor_count ? this.world.placeOfThing(target) : undefined;
      // One expression for all three cases would have V8 box a number for every actor.
      if (this.has(target)) {
        this.gazeX[actor] = this.x[target];
        this.gazeY[actor] = this.y[target];
      } else if (thing) {
        this.gazeX[actor] = thing[0];
        this.gazeY[actor] = thing[1];
      } else {
        this.gazeX[actor] = Number.NaN;
        this.gazeY[actor] = Number.NaN;
      }
    }
  }
}
