// Decodes Walkon's packed frames. protocol/README.md describes the bits. This file has no
// dependencies, so any client can take it as it is.

export const NONE = -1;

const VERSION = 1;
const HEADER_BYTES = 22;
const FLAG_KEYFRAME = 1;
const FLAG_LAST_PART = 2;
const SEQUENCE_MASK = 0xffff;
const FULL_TURN = 360;
const FARTHEST_CM = 1 << 23;
const LONGEST_PREFIX = 30;
const CM_PER_METRE = 100;

interface Header {
  isKeyframe: boolean;
  isLastPart: boolean;
  part: number;
  sequence: number;
  epoch: number;
  tick: number;
  first: number;
  count: number;
}

function malformed(why: string): Error {
  return new Error(`malformed frame: ${why}`);
}

function readHeader(message: Uint8Array): Header {
  if (message.length < HEADER_BYTES) {
    throw malformed("it is shorter than a header");
  }
  const view = new DataView(message.buffer, message.byteOffset, HEADER_BYTES);
  if (view.getUint8(0) !== VERSION) {
    throw malformed(`it has version ${view.getUint8(0)}, and this decoder reads ${VERSION}`);
  }
  const flags = view.getUint8(1);
  if (flags > (FLAG_KEYFRAME | FLAG_LAST_PART)) {
    throw malformed("it has an unknown flag");
  }
  return {
    isKeyframe: (flags & FLAG_KEYFRAME) !== 0,
    isLastPart: (flags & FLAG_LAST_PART) !== 0,
    part: view.getUint16(2, true),
    sequence: view.getUint16(4, true),
    epoch: view.getUint32(6, true),
    tick: view.getUint32(10, true),
    first: view.getUint32(14, true),
    count: view.getUint32(18, true),
  };
}

class BitReader {
  private readonly bytes: Uint8Array;
  private position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  bit(): number {
    const byte = this.bytes[this.position >>> 3];
    if (byte === undefined) {
      throw malformed("it ends too soon");
    }
    const shift = 7 - (this.position & 7);
    this.position++;
    return (byte >>> shift) & 1;
  }

  unsigned(): number {
    let zeros = 0;
    while (this.bit() === 0) {
      zeros++;
      if (zeros > LONGEST_PREFIX) {
        throw malformed("a number is too long");
      }
    }
    let value = 1;
    for (; zeros > 0; zeros--) {
      value = (value << 1) | this.bit();
    }
    return value - 1;
  }

  signed(): number {
    const code = this.unsigned();
    return code & 1 ? (code + 1) >>> 1 : 0 - (code >>> 1);
  }

  expectEnd(): void {
    if ((this.position + 7) >>> 3 !== this.bytes.length) {
      throw malformed("bytes follow its last actor");
    }
  }
}

/** One coordinate of every actor. Predictions are made in whole centimetres, so they never drift. */
class Axis {
  readonly metres: Float32Array;
  private readonly atCm: Int32Array;
  private readonly stepCm: Int32Array;

  constructor(actorCount: number) {
    this.metres = new Float32Array(actorCount);
    this.atCm = new Int32Array(actorCount);
    this.stepCm = new Int32Array(actorCount);
  }

  place(actor: number, atCm: number, stepCm: number): void {
    if (Math.abs(atCm) > FARTHEST_CM) {
      throw malformed("a position is out of range");
    }
    this.atCm[actor] = atCm;
    this.stepCm[actor] = stepCm;
    this.metres[actor] = atCm / CM_PER_METRE;
  }

  advance(actor: number, residualCm: number): void {
    const stepCm = (this.stepCm[actor] ?? 0) + residualCm;
    this.place(actor, (this.atCm[actor] ?? 0) + stepCm, stepCm);
  }
}

/** Holds the latest frame. Every array has one entry per actor, and is updated in place. */
export class FrameDecoder {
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

  private readonly east: Axis;
  private readonly north: Axis;
  private readonly labels: readonly Int32Array[];
  private completed: Header | undefined;
  /** The last message applied, while the stream is unbroken. */
  private previous: Header | undefined;

  constructor(actorCount: number) {
    const label = (): Int32Array => new Int32Array(actorCount).fill(NONE);
    this.east = new Axis(actorCount);
    this.north = new Axis(actorCount);
    this.x = this.east.metres;
    this.y = this.north.metres;
    this.heading = new Float32Array(actorCount);
    this.clip = label();
    this.posture = label();
    this.prop = label();
    this.speech = label();
    this.gaze = label();
    this.level = label();
    this.labels = [this.clip, this.posture, this.prop, this.speech, this.gaze, this.level];
  }

  get tick(): number {
    return this.completed?.tick ?? 0;
  }

  get epoch(): number {
    return this.completed?.epoch ?? 0;
  }

  /**
   * Applies one binary message, and returns true when it completed a frame. Before the first
   * keyframe, and after a gap or an error, deltas are ignored. Throws on a malformed message.
   */
  apply(message: Uint8Array): boolean {
    const previous = this.previous;
    this.previous = undefined;
    const header = readHeader(message);
    if (header.first + header.count > this.x.length) {
      throw malformed("it has more actors than the scene");
    }
    if (!follows(header, previous)) {
      return false;
    }
    const bits = new BitReader(message.subarray(HEADER_BYTES));
    if (header.isKeyframe) {
      this.readKeyframe(bits, header.first, header.first + header.count);
    } else {
      this.readDelta(bits, header.first, header.first + header.count);
    }
    bits.expectEnd();
    this.previous = header;
    if (header.isLastPart) {
      this.completed = header;
    }
    return header.isLastPart;
  }

  private readKeyframe(bits: BitReader, first: number, end: number): void {
    for (let actor = first; actor < end; actor++) {
      this.east.place(actor, bits.signed(), bits.signed());
      this.north.place(actor, bits.signed(), bits.signed());
      this.heading[actor] = bits.unsigned() % FULL_TURN;
      for (const label of this.labels) {
        label[actor] = bits.unsigned() - 1;
      }
    }
  }

  private readDelta(bits: BitReader, first: number, end: number): void {
    let actor = first;
    while (actor < end) {
      const surprise = actor + bits.unsigned();
      if (surprise > end) {
        throw malformed("a run passes its last actor");
      }
      for (; actor < surprise; actor++) {
        this.east.advance(actor, 0);
        this.north.advance(actor, 0);
      }
      if (actor < end) {
        this.readChange(bits, actor);
        actor++;
      }
    }
  }

  private readChange(bits: BitReader, actor: number): void {
    this.east.advance(actor, bits.signed());
    this.north.advance(actor, bits.signed());
    const turn = bits.signed() % FULL_TURN;
    this.heading[actor] = ((this.heading[actor] ?? 0) + turn + FULL_TURN) % FULL_TURN;
    if (bits.bit() === 0) {
      return;
    }
    for (const label of this.labels) {
      if (bits.bit() === 1) {
        label[actor] = bits.unsigned() - 1;
      }
    }
  }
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
