// Reads a take, in a browser or in Node 18 and later. protocol/take.md describes the file.
import type { FrameDecoder } from "./frame.ts";
import type { Mark } from "./marks.ts";
import type { TakeComment } from "./reports.ts";
import type { Scene } from "./scene.ts";
import type { ArcRun, DroppedProp, ThingState } from "./state.ts";
import { type Chunk, damaged, readChunks, unpack, unpackLines } from "./take_chunks.ts";
import { inForce, type Reel, TakeCursor } from "./take_frames.ts";
import type { TraceRecord } from "./trace.ts";

export type { TakeCursor };

const TICKS_PER_SECOND = 20;
const SECONDS_PER_DAY = 86400;
const MOST_ACTORS = 1_000_000;

interface Facts {
  world: string;
  arc: string | null;
  seed: number;
  marks: Mark[];
}

interface Notes {
  name: string | null;
  comments: TakeComment[];
  hidden: string[];
}

interface Staging {
  tick: number;
  scene: Scene;
  symbols: string[];
}

/** What is in force from a tick on. A line of news gives just what has changed. */
interface State {
  tick: number;
  clock: number;
  clock_rate: number;
  symbols?: string[];
  arcs: ArcRun[];
  things: ThingState[];
  props: DroppedProp[];
}

interface Contents {
  stagings: Staging[];
  states: State[];
  reels: Reel[];
  traces: Chunk[];
  facts?: Facts;
  notes?: Notes;
}

function clockOf(state: State, tick: number): number {
  const seconds = state.clock + ((tick - state.tick) / TICKS_PER_SECOND) * state.clock_rate;
  return seconds % SECONDS_PER_DAY;
}

async function readStaging(chunk: Chunk): Promise<Staging> {
  const [scene] = await unpackLines<Scene>(chunk);
  if (
    !(scene.actor_count >= 0 && scene.actor_count <= MOST_ACTORS && Array.isArray(scene.symbols))
  ) {
    throw damaged("a scene is unreadable");
  }
  return { tick: chunk.first, scene, symbols: [...scene.symbols] };
}

async function readChunk(into: Contents, chunk: Chunk) {
  const staging = into.stagings.at(-1);
  if (chunk.tag === "SCEN") {
    into.stagings.push(await readStaging(chunk));
  } else if (!staging) {
    throw damaged("it does not start with a scene");
  } else if (chunk.tag === "NEWS") {
    for (const news of await unpackLines<State>(chunk)) {
      const before = into.states.at(-1) ?? news;
      into.states.push({ ...before, ...news, clock: news.clock ?? clockOf(before, news.tick) });
      staging.symbols = news.symbols ? staging.symbols.concat(news.symbols) : staging.symbols;
    }
  } else if (chunk.tag === "FRAM") {
    if (chunk.first !== (into.reels.at(-1)?.last ?? chunk.first - 1) + 1) {
      throw damaged("a frame is missing");
    }
    const { scene } = staging;
    into.reels.push({ tick: chunk.first, last: chunk.last, frames: await unpack(chunk), scene });
  } else if (chunk.tag === "TRAC") {
    // A copy, so that the file need not be kept.
    into.traces.push({ ...chunk, packed: new Uint8Array(chunk.packed) });
  } else if (chunk.tag === "FACT") {
    [into.facts] = await unpackLines<Facts>(chunk);
  } else if (chunk.tag === "NOTE") {
    [into.notes] = await unpackLines<Notes>(chunk);
  }
}

/**
 * Ticks are the world's own, and one outside the take is taken as its nearer end. What is asked
 * for by tick is the very same object for as long as it is in force.
 */
export class Take {
  readonly name: string | null;
  readonly world: string;
  readonly arc: string | null;
  readonly seed: number;
  readonly first: number;
  readonly last: number;
  readonly marks: readonly Mark[];
  readonly comments: readonly TakeComment[];
  /** The names of actors whom the frames still hold, and who are not to be drawn. */
  readonly hidden: readonly string[];
  /** Each is in force from its tick. */
  readonly scenes: readonly { tick: number; scene: Scene }[];

  private readonly contents: Contents;
  private readonly ownCursor: TakeCursor;

  /** Rejects with a message that is fit to show. */
  static async open(bytes: Uint8Array): Promise<Take> {
    const contents: Contents = { stagings: [], states: [], reels: [], traces: [] };
    for (const chunk of readChunks(bytes)) {
      await readChunk(contents, chunk);
    }
    return new Take(contents);
  }

  private constructor(contents: Contents) {
    const { facts, notes, reels, states } = contents;
    if (!facts || !notes || reels.length === 0 || states.length === 0) {
      throw damaged("a chunk is missing");
    }
    if (![facts.marks, notes.comments, notes.hidden].every(Array.isArray)) {
      throw damaged("its notes are unreadable");
    }
    this.name = notes.name;
    this.world = facts.world;
    this.arc = facts.arc;
    this.seed = facts.seed;
    this.first = reels[0].tick;
    this.last = reels[reels.length - 1].last;
    this.marks = facts.marks;
    this.comments = notes.comments;
    this.hidden = notes.hidden;
    this.scenes = contents.stagings;
    this.contents = contents;
    this.ownCursor = this.cursor();
  }

  sceneAt(tick: number): Scene {
    return inForce(this.scenes, tick).scene;
  }

  /** All that the frames of that tick's scene refer to: the scene's own, and then those added. */
  symbolsAt(tick: number): readonly string[] {
    return inForce(this.contents.stagings, tick).symbols;
  }

  /** Seconds since midnight. */
  clockAt(tick: number): number {
    const within = Math.min(Math.max(tick, this.first), this.last);
    return clockOf(inForce(this.contents.states, within), within);
  }

  arcsAt(tick: number): readonly ArcRun[] {
    return inForce(this.contents.states, tick).arcs;
  }

  thingsAt(tick: number): readonly ThingState[] {
    return inForce(this.contents.states, tick).things;
  }

  droppedPropsAt(tick: number): readonly DroppedProp[] {
    return inForce(this.contents.states, tick).props;
  }

  /** As a cursor's. */
  frameAt(tick: number): FrameDecoder {
    return this.ownCursor.frameAt(tick);
  }

  /** For whoever needs a frame that no other call of `frameAt` changes. */
  cursor(): TakeCursor {
    return new TakeCursor(this.contents.reels);
  }

  /** The records of those ticks, both included, in order. It unpacks no more than it needs. */
  async *trace(from = 0, to = Number.POSITIVE_INFINITY): AsyncGenerator<TraceRecord> {
    for (const chunk of this.contents.traces) {
      if (chunk.last < from || chunk.first > to) {
        continue;
      }
      for (const record of await unpackLines<TraceRecord>(chunk)) {
        const tick = Math.round(record.t * TICKS_PER_SECOND);
        if (tick >= from && tick <= to) {
          yield record;
        }
      }
    }
  }
}
