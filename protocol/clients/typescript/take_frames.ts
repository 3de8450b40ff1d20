// Finds and decodes the frame of any tick of a take.
import { FrameDecoder } from "./frame.ts";
import { damaged, partAt } from "./take_chunks.ts";

/** The frames of a few seconds, of which the first is a keyframe. */
export interface Reel {
  tick: number;
  last: number;
  frames: Uint8Array;
  scene: { actor_count: number };
}

/** The last entry from `tick` or before; or else the first. They are in order, and not none. */
export function inForce<Entry extends { tick: number }>(
  entries: readonly Entry[],
  tick: number,
): Entry {
  let low = 0;
  for (let high = entries.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (entries[middle].tick <= tick) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return entries[low];
}

export class TakeCursor {
  private readonly reels: readonly Reel[];
  private reel: Reel;
  private decoder: FrameDecoder;
  /** The tick of the reel's next frame, and where that starts. */
  private nextTick: number;
  private nextAt = 0;

  constructor(reels: readonly Reel[]) {
    this.reels = reels;
    this.reel = reels[0];
    this.decoder = new FrameDecoder(this.reel.scene.actor_count);
    this.nextTick = this.reel.tick;
  }

  /**
   * The decoder is updated in place, and is another one only when the scene is. The next tick
   * costs one delta, and any other at most a reel's.
   */
  frameAt(tick: number): FrameDecoder {
    const reel = inForce(this.reels, tick);
    const wanted = Math.min(Math.max(Math.floor(tick), reel.tick), reel.last);
    if (reel.scene !== this.reel.scene) {
      this.decoder = new FrameDecoder(reel.scene.actor_count);
    }
    if (reel !== this.reel || wanted < this.nextTick - 1) {
      this.reel = reel;
      this.nextTick = reel.tick;
      this.nextAt = 0;
    }
    while (this.nextTick <= wanted) {
      if (!this.decodeNext()) {
        this.nextTick = Number.POSITIVE_INFINITY; // so that the next call starts a reel afresh
        throw damaged("a frame is unreadable");
      }
    }
    return this.decoder;
  }

  private decodeNext(): boolean {
    try {
      for (let isComplete = false; !isComplete; ) {
        const { part, next } = partAt(this.reel.frames, this.nextAt);
        this.nextAt = next;
        isComplete = this.decoder.apply(part);
      }
    } catch {
      return false;
    }
    return this.decoder.tick === this.nextTick++;
  }
}
