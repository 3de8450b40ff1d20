// Decodes Walkon's packed frames. protocol/frames.md describes the bits. This file has no
// dependencies, so any client can take it as it is.

export const NONE = -1;

const VERSION = 1;
const FLAG_KEYFRAME = 1;
const FLAG_LAST_PART = 2;
const SEQUENCE_MASK = 0xffff;
const FULL_TURN = 360;
const CM_PER_METRE = 100;
const LONGEST_PREFIX = 30;
const BITS_OF_CELL = 16;
const BITS_OF_POSITION = 20;
const BITS_OF_HEADING = 9;
const FARTHEST_CM = (1 << BITS_OF_POSITION) - 1;
/** Four bytes hold at least this many bits after any position. */
const WINDOW_BITS = 25;

const MOVED = 0;
const RELABELLED = 1;
const ARRIVED = 2;
const LEFT = 3;
const END = 4;

function malformed(why: string): Error {
  return new Error(`malformed frame: ${why}`);
}

class BitReader {
  private readonly bytes: Uint8Array;
  private position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.position === 8 * this.bytes.length;
  }

  /** From 1 to 32 bits. */
  fixed(count: number): number {
    if (count > WINDOW_BITS) {
      return this.fixed(count - 16) * 0x10000 + this.fixed(16);
    }
    const value = this.window() >>> (32 - count);
    this.skip(count);
    return value;
  }

  unsigned(): number {
    const window = this.window();
    const length = 2 * Math.clz32(window) + 1;
    if (length > WINDOW_BITS) {
      return this.longUnsigned();
    }
    this.skip(length);
    return (window >>> (32 - length)) - 1;
  }

  signed(): number {
    const code = this.unsigned();
    return code & 1 ? (code + 1) >> 1 : 0 - (code >> 1);
  }

  skipPadding(): void {
    this.position = (this.position + 7) & ~7;
  }

  private longUnsigned(): number {
    let zeros = 0;
    while (this.fixed(1) === 0) {
      if (++zeros > LONGEST_PREFIX) {
        throw malformed("a number is too long");
      }
    }
    return (1 << zeros) + this.fixed(zeros) - 1;
  }

  /** Past the end it reads zeroes. */
  private window(): number {
    const { bytes, position } = this;
    const at = position >> 3;
    const word = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
    return word << (position & 7);
  }

  private skip(count: number): void {
    this.position += count;
    if (this.position > 8 * this.bytes.length) {
      throw malformed("it ends too soon");
    }
  }
}

interface Header {
  isKeyframe: boolean;
  isLastPart: boolean;
  part: number;
  sequence: number;
  epoch: number;
  tick: number;
}

function readHeader(bits: BitReader): Header {
  const version = bits.fixed(8);
  if (version !== VERSION) {
    throw malformed(`it has version ${version}, and this decoder reads ${VERSION}`);
  }
  const flags = bits.fixed(8);
  if (flags > (FLAG_KEYFRAME | FLAG_LAST_PART)) {
    throw malformed("it has an unknown flag");
  }
  return {
    isKeyframe: (flags & FLAG_KEYFRAME) !== 0,
    isLastPart: (flags & FLAG_LAST_PART) !== 0,
    part: bits.fixed(16),
    sequence: bits.fixed(16),
    epoch: bits.fixed(32),
    tick: bits.fixed(32),
  };
}

function follows(header: Header, previous: Header | undefined): boolean {
  if (header.isKeyframe && header.part === 0) {
    return true;
  }
  if (previous === undefined) {
    return false;
  }
  if (previous.isLastPart) {
    return header.part === 0 && header.sequence === ((previous.sequence + 1) & SEQUENCE_MASK);
  }
  return (
    header.part === previous.part + 1 &&
    header.sequence === previous.sequence &&
    header.isKeyframe === previous.isKeyframe
  );
}

/** Who is in a frame: in order of cell, and within a cell in order of id. */
class Roster {
  readonly ids: Int32Array;
  readonly cells: Uint16Array;
  count = 0;

  constructor(actorCount: number) {
    this.ids = new Int32Array(actorCount);
    this.cells = new Uint16Array(actorCount);
  }

  add(actor: number, cell: number): void {
    if (this.count === this.ids.length) {
      throw malformed("it has more actors than the scene");
    }
    this.ids[this.count] = actor;
    this.cells[this.count++] = cell;
  }
}

/**
 * Holds the latest frame. Its arrays are indexed by actor id, are updated in place, and are ready
 * to read when `apply` has returned true. An actor who is not `present` keeps its last values.
 */
export class FrameDecoder {
  /** 1 for the actors of this frame, and 0 for those outside the watched area. */
  readonly present: Uint8Array;
  /** Metres east. */
  readonly x: Float32Array;
  /** Metres north. */
  readonly y: Float32Array;
  /** Degrees anticlockwise from east. */
  readonly heading: Float32Array;
  /** These four are indexes into the scene's symbols, or NONE. */
  readonly clip: Int32Array;
  readonly posture: Int32Array;
  readonly prop: Int32Array;
  readonly speech: Int32Array;
  /** An object id, or NONE. */
  readonly gaze: Int32Array;
  /** An index into the scene's levels, or NONE. */
  readonly level: Int32Array;

  private readonly labels: readonly Int32Array[];
  /** For each actor: x, its step, y and its step. Whole centimetres never drift. */
  private readonly motion: Int32Array;
  private roster: Roster;
  private growing: Roster;
  /** How much of `roster` the growing frame has gone through. */
  private usedCount = 0;
  private completed: Header | undefined;
  /** The last message applied, while the stream is unbroken. */
  private previous: Header | undefined;

  constructor(actorCount: number) {
    const label = (): Int32Array => new Int32Array(actorCount).fill(NONE);
    this.present = new Uint8Array(actorCount);
    this.x = new Float32Array(actorCount);
    this.y = new Float32Array(actorCount);
    this.heading = new Float32Array(actorCount);
    this.clip = label();
    this.posture = label();
    this.prop = label();
    this.speech = label();
    this.gaze = label();
    this.level = label();
    this.labels = [this.clip, this.posture, this.prop, this.speech, this.gaze, this.level];
    this.motion = new Int32Array(4 * actorCount);
    this.roster = new Roster(actorCount);
    this.growing = new Roster(actorCount);
  }

  get tick(): number {
    return this.completed?.tick ?? 0;
  }

  get epoch(): number {
    return this.completed?.epoch ?? 0;
  }

  get isKeyframe(): boolean {
    return this.completed?.isKeyframe ?? false;
  }

  /** How many actors are present. */
  get count(): number {
    return this.roster.count;
  }

  /** Its first `count` entries are those who are present, cell by cell. Ask again each frame. */
  get ids(): Int32Array {
    return this.roster.ids;
  }

  /** The cell of each entry of `ids`. */
  get cells(): Uint16Array {
    return this.roster.cells;
  }

  /** The metres east that the next frame is predicted to move an actor. */
  stepX(actor: number): number {
    return this.motion[4 * actor + 1] / CM_PER_METRE;
  }

  stepY(actor: number): number {
    return this.motion[4 * actor + 3] / CM_PER_METRE;
  }

  /**
   * Applies one binary message, and returns true when it completed a frame. Before the first
   * keyframe, and after a gap or an error, deltas are ignored. Throws on a malformed message.
   */
  apply(message: Uint8Array): boolean {
    const previous = this.previous;
    this.previous = undefined;
    const bits = new BitReader(message);
    const header = readHeader(bits);
    if (!follows(header, previous)) {
      return false;
    }
    if (header.part === 0) {
      this.growing.count = 0;
      this.usedCount = header.isKeyframe ? this.roster.count : 0;
    }
    while (!bits.isAtEnd) {
      this.readBlock(bits, bits.fixed(BITS_OF_CELL));
      bits.skipPadding();
    }
    this.previous = header;
    if (header.isLastPart) {
      this.complete(header);
    }
    return header.isLastPart;
  }

  private complete(header: Header): void {
    this.completed = header;
    [this.roster, this.growing] = [this.growing, this.roster];
    const { ids, count } = this.roster;
    this.present.fill(0);
    for (let index = 0; index < count; index++) {
      this.present[ids[index]] = 1;
    }
  }

  private readBlock(bits: BitReader, cell: number): void {
    while (this.usedCount < this.roster.count && this.roster.cells[this.usedCount] < cell) {
      this.usedCount++;
    }
    let leastId = 0;
    for (;;) {
      for (let run = bits.unsigned(); run > 0; run--) {
        this.advance(cell, 0, 0);
      }
      const kind = bits.unsigned();
      if (kind === MOVED || kind === RELABELLED) {
        this.readChange(bits, cell, kind === RELABELLED);
      } else if (kind === ARRIVED) {
        const actor = leastId + bits.unsigned();
        this.readArrival(bits, cell, actor);
        leastId = actor + 1;
      } else if (kind === LEFT) {
        this.take(cell);
      } else if (kind === END) {
        return;
      } else {
        throw malformed("it has an unknown record");
      }
    }
  }

  /** The next of those who were in the cell a frame ago. */
  private take(cell: number): number {
    if (this.usedCount >= this.roster.count || this.roster.cells[this.usedCount] !== cell) {
      throw malformed("a block passes the last actor of its cell");
    }
    return this.roster.ids[this.usedCount++];
  }

  private place(metres: Float32Array, actor: number, axis: number, cm: number, step: number): void {
    if (cm < 0 || cm > FARTHEST_CM) {
      throw malformed("a position is out of range");
    }
    this.motion[axis] = cm;
    this.motion[axis + 1] = step;
    metres[actor] = cm / CM_PER_METRE;
  }

  private advance(cell: number, eastCm: number, northCm: number): number {
    const { motion } = this;
    const actor = this.take(cell);
    const at = 4 * actor;
    const eastStep = motion[at + 1] + eastCm;
    const northStep = motion[at + 3] + northCm;
    this.place(this.x, actor, at, motion[at] + eastStep, eastStep);
    this.place(this.y, actor, at + 2, motion[at + 2] + northStep, northStep);
    this.growing.add(actor, cell);
    return actor;
  }

  private readChange(bits: BitReader, cell: number, isRelabelled: boolean): void {
    const actor = this.advance(cell, bits.signed(), bits.signed());
    const turn = bits.signed() % FULL_TURN;
    this.heading[actor] = ((this.heading[actor] | 0) + turn + FULL_TURN) % FULL_TURN;
    for (let label = 0; isRelabelled && label < this.labels.length; label++) {
      if (bits.fixed(1) === 1) {
        this.labels[label][actor] = bits.unsigned() - 1;
      }
    }
  }

  private readArrival(bits: BitReader, cell: number, actor: number): void {
    if (actor >= this.x.length) {
      throw malformed("an actor is not in the scene");
    }
    this.place(this.x, actor, 4 * actor, bits.fixed(BITS_OF_POSITION), bits.signed());
    this.place(this.y, actor, 4 * actor + 2, bits.fixed(BITS_OF_POSITION), bits.signed());
    this.heading[actor] = bits.fixed(BITS_OF_HEADING) % FULL_TURN;
    for (let label = 0; label < this.labels.length; label++) {
      this.labels[label][actor] = bits.unsigned() - 1;
    }
    this.growing.add(actor, cell);
  }
}
