import { MathUtils } from "three";
import type { Point } from "../common/geometry";
import type { World } from "../connection/world";
import type { FigureInput } from "../figures";
import type { Moment } from "./playback";

/** Where everybody is and what they are doing at the playhead, one entry per actor. */
export class Poses implements FigureInput {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly heading: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly gazeX: Float32Array;
  readonly gazeY: Float32Array;
  readonly symbols: readonly string[];
  clip: Int32Array = new Int32Array();
  posture: Int32Array = new Int32Array();
  prop: Int32Array = new Int32Array();
  speech: Int32Array = new Int32Array();
  level: Int32Array = new Int32Array();

  constructor(private readonly world: World) {
    this.count = world.scene.actor_count;
    this.symbols = world.symbols;
    this.x = new Float32Array(this.count);
    this.y = new Float32Array(this.count);
    this.heading = new Float32Array(this.count);
    this.vx = new Float32Array(this.count);
    this.vy = new Float32Array(this.count);
    this.gazeX = new Float32Array(this.count);
    this.gazeY = new Float32Array(this.count);
  }

  /** Crowds are nowhere in particular. */
  placeOf(object: number): Point | undefined {
    const isActor = object >= 0 && object < this.count;
    return isActor ? this.at(object) : this.world.scene.objects[object]?.at;
  }

  at(actor: number): Point {
    return [this.x[actor], this.y[actor]];
  }

  speedOf(actor: number): number {
    return Math.hypot(this.vx[actor], this.vy[actor]);
  }

  sample({ from, to, share, earlier, later }: Moment): void {
    const span = (later.tick - earlier.tick) * this.world.tickSeconds || Infinity;
    for (let actor = 0; actor < this.count; actor++) {
      const turn = MathUtils.euclideanModulo(to.heading[actor] - from.heading[actor] + 180, 360);
      this.x[actor] = MathUtils.lerp(from.x[actor], to.x[actor], share);
      this.y[actor] = MathUtils.lerp(from.y[actor], to.y[actor], share);
      this.heading[actor] = from.heading[actor] + (turn - 180) * share;
      this.vx[actor] = (later.x[actor] - earlier.x[actor]) / span;
      this.vy[actor] = (later.y[actor] - earlier.y[actor]) / span;
    }
    for (let actor = 0; actor < this.count; actor++) {
      const target = this.placeOf(to.gaze[actor]);
      this.gazeX[actor] = target?.[0] ?? Number.NaN;
      this.gazeY[actor] = target?.[1] ?? Number.NaN;
    }
    this.clip = to.clip;
    this.posture = to.posture;
    this.prop = to.prop;
    this.speech = to.speech;
    this.level = to.level;
  }
}
