import type { FrameDecoder } from "walkon-client";
import { type Bounds, NOWHERE } from "../common/geometry";

export const LABELS = ["clip", "posture", "prop", "speech", "gaze", "level"] as const;
const CHANNELS = ["x", "y", "heading", ...LABELS] as const;
const HEADROOM = 1.5;

type Columns = Record<(typeof CHANNELS)[number], Float32Array>;

/** From the ids and symbols of one scene to those of the next; NONE for what is gone. */
export interface Translation {
  actorCount: number;
  object(id: number): number;
  symbol(index: number): number;
}

/** A copy of one frame, with a row for each actor in it. It is filled again and again. */
export class Frame {
  tick = 0;
  epoch = 0;
  /** Differs at every filling. */
  serial = 0;
  /** The part of the world whose actors it holds. */
  area: Bounds = NOWHERE;
  count = 0;
  ids = new Int32Array();
  columns = createColumns(0);
  /** By actor. Stale entries are never cleared, since `ids` gives them away. */
  private readonly rows: Int32Array;

  constructor(actorCount: number) {
    this.rows = new Int32Array(actorCount);
  }

  /** Negative for somebody who is not in the frame. */
  rowOf(actor: number): number {
    const row = this.rows[actor];
    return row < this.count && this.ids[row] === actor ? row : -1;
  }

  translated({ actorCount, object, symbol }: Translation): Frame {
    const { tick, epoch, serial, area } = this;
    const frame = Object.assign(new Frame(actorCount), { tick, epoch, serial, area });
    frame.ids = new Int32Array(this.count);
    frame.columns = createColumns(this.count);
    const changes = { clip: symbol, posture: symbol, prop: symbol, speech: symbol, gaze: object };
    for (let old = 0; old < this.count; old++) {
      const actor = object(this.ids[old]);
      if (actor >= 0 && actor < actorCount) {
        const row = frame.count++;
        frame.ids[row] = actor;
        frame.rows[actor] = row;
        for (const name of CHANNELS) {
          const value = this.columns[name][old];
          frame.columns[name][row] = changes[name as keyof typeof changes]?.(value) ?? value;
        }
      }
    }
    return frame;
  }

  fill(source: FrameDecoder, area: Bounds, serial: number): void {
    const { ids, count, tick, epoch } = source;
    if (count > this.ids.length) {
      this.ids = new Int32Array(Math.min(Math.ceil(count * HEADROOM), this.rows.length));
      this.columns = createColumns(this.ids.length);
    }
    Object.assign(this, { tick, epoch, serial, area, count });
    for (let row = 0; row < count; row++) {
      this.ids[row] = ids[row];
      this.rows[ids[row]] = row;
    }
    for (const name of CHANNELS) {
      const [column, values] = [this.columns[name], source[name]];
      for (let row = 0; row < count; row++) {
        column[row] = values[ids[row]];
      }
    }
  }
}

function createColumns(rows: number): Columns {
  return Object.fromEntries(CHANNELS.map((name) => [name, new Float32Array(rows)])) as Columns;
}
