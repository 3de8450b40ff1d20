// Works out what packed frames leave to the client. protocol/driving.md has the rules.
import type { FrameDecoder } from "./frame.ts";

const TICKS_PER_SECOND = 20;
const GAITS = ["walk", "run", "back_away"];
const WALKING_STRIDE_M = 1.3;
const RUNNING_STRIDE_M = 2.5;
const RUNNING_FROM_M_PER_S = 2.4;

/** The velocity and phase of those in the latest frame, by id. */
export class Motion {
  /** Metres a second. */
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  /** For a gait, the share of a cycle of two steps. For a gesture, the seconds since it began. */
  readonly phase: Float32Array;

  private readonly lastX: Float32Array;
  private readonly lastY: Float32Array;
  private readonly lastClip: Int32Array;
  /** The number of the last frame that each was in. */
  private readonly lastSeen: Uint32Array;
  private frames = 1;
  private tick = 0;
  private epoch = 0;

  constructor(actorCount: number) {
    this.vx = new Float32Array(actorCount);
    this.vy = new Float32Array(actorCount);
    this.phase = new Float32Array(actorCount);
    this.lastX = new Float32Array(actorCount);
    this.lastY = new Float32Array(actorCount);
    this.lastClip = new Int32Array(actorCount);
    this.lastSeen = new Uint32Array(actorCount);
  }

  /** Call it for each complete frame of a stream of `rate` frames a second. */
  follow(crowd: FrameDecoder, symbols: readonly string[], rate: number): void {
    const { vx, vy, phase, lastX, lastY, lastClip, lastSeen } = this;
    const seconds = (crowd.tick - this.tick) / TICKS_PER_SECOND;
    const goesOn = crowd.epoch === this.epoch && seconds >= 0;
    const isGait = symbols.map((symbol) => GAITS.includes(symbol));
    const idle = symbols.indexOf("idle");
    for (const id of crowd.ids.subarray(0, crowd.count)) {
      const isKnown = goesOn && lastSeen[id] === this.frames;
      const east = crowd.x[id] - lastX[id];
      const north = crowd.y[id] - lastY[id];
      const isRepeat = seconds === 0 && east === 0 && north === 0;
      if (!isKnown || (crowd.isKeyframe && !isRepeat)) {
        vx[id] = crowd.stepX(id) * rate;
        vy[id] = crowd.stepY(id) * rate;
      } else if (seconds > 0) {
        vx[id] = east / seconds;
        vy[id] = north / seconds;
      }
      const clip = crowd.clip[id];
      if (isKnown && isGait[clip]) {
        const isRunning = Math.sqrt(vx[id] ** 2 + vy[id] ** 2) >= RUNNING_FROM_M_PER_S;
        const stride = isRunning ? RUNNING_STRIDE_M : WALKING_STRIDE_M;
        const before = isGait[lastClip[id]] ? phase[id] : 0;
        phase[id] = (before + Math.sqrt(east ** 2 + north ** 2) / stride) % 1;
      } else {
        const isTimed = clip !== idle && clip !== crowd.posture[id];
        phase[id] = isKnown && isTimed && clip === lastClip[id] ? phase[id] + seconds : 0;
      }
      lastX[id] = crowd.x[id];
      lastY[id] = crowd.y[id];
      lastClip[id] = clip;
      lastSeen[id] = this.frames + 1;
    }
    this.frames++;
    this.tick = crowd.tick;
    this.epoch = crowd.epoch;
  }
}
