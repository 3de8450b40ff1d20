// The container of a take: a prologue, and then chunks that zlib has packed. protocol/take.md
// describes it.

const MAGIC = "WLKNTAKE";
const VERSION = 1;
const PROLOGUE_BYTES = 12;
const WORD_BYTES = 4;
const HEAD_WORDS = 6;
const MOST_CHUNK_BYTES = 1 << 28;

export interface Chunk {
  tag: string;
  first: number;
  last: number;
  unpackedSize: number;
  packed: Uint8Array;
}

export function damaged(what: string): Error {
  return new Error(`The take is damaged: ${what}.`);
}

function cut(bytes: Uint8Array, start: number, size: number): Uint8Array {
  if (start + size > bytes.length) {
    throw new Error("The take is cut off: its end is missing.");
  }
  return bytes.subarray(start, start + size);
}

function wordAt(bytes: Uint8Array, at: number): number {
  return ((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) >>> 0;
}

function checkPrologue(bytes: Uint8Array): void {
  if (String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new Error("This is not a Walkon take.");
  }
  const version = wordAt(cut(bytes, 0, PROLOGUE_BYTES), MAGIC.length);
  if (version > VERSION) {
    throw new Error(
      `A newer Walkon has written this take: its format is version ${version}, and this one reads up to ${VERSION}. Update Walkon.`,
    );
  }
  if (version === 0) {
    throw damaged("its version is 0");
  }
}

/** All chunks, still packed, up to the notes that end a take. */
export function readChunks(bytes: Uint8Array): Chunk[] {
  checkPrologue(bytes);
  const chunks: Chunk[] = [];
  for (let at = PROLOGUE_BYTES; chunks.at(-1)?.tag !== "NOTE"; ) {
    const head = cut(bytes, at, HEAD_WORDS * WORD_BYTES);
    const words = Array.from({ length: HEAD_WORDS }, (_, i) => wordAt(head, i * WORD_BYTES));
    const [, first, last, unpackedSize, packedSize] = words;
    if (words.reduce((a, b) => a ^ b) !== 0 || first > last || unpackedSize > MOST_CHUNK_BYTES) {
      throw damaged("the head of a chunk is unreadable");
    }
    const tag = String.fromCharCode(...head.subarray(0, WORD_BYTES));
    chunks.push({
      tag,
      first,
      last,
      unpackedSize,
      packed: cut(bytes, at + head.length, packedSize),
    });
    at += head.length + packedSize;
  }
  return chunks;
}

export async function unpack(chunk: Chunk): Promise<Uint8Array> {
  const content = new Uint8Array(chunk.unpackedSize);
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  // Whatever fails here fails the reading too.
  writer.write(chunk.packed.slice()).catch(() => {});
  writer.close().catch(() => {});
  const reader = readable.getReader();
  let size = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      content.set(next.value, size);
      size += next.value.length;
    }
  } catch {
    size = -1;
  }
  if (size !== content.length) {
    throw damaged("a chunk does not unpack");
  }
  return content;
}

/** A chunk of JSON Lines. A single JSON value is one line. */
export async function unpackLines<Line>(chunk: Chunk): Promise<Line[]> {
  const text = new TextDecoder().decode(await unpack(chunk));
  let lines: unknown[];
  try {
    lines = JSON.parse(`[${text.trimEnd().replaceAll("\n", ",")}]`);
  } catch {
    throw damaged("a chunk is not JSON");
  }
  if (lines.length === 0 || lines.some((line) => typeof line !== "object" || line === null)) {
    throw damaged("a chunk is not JSON");
  }
  return lines as Line[];
}

/** The part that starts at `at` in a chunk of frames, and where the next one starts. */
export function partAt(frames: Uint8Array, at: number): { part: Uint8Array; next: number } {
  const next = at + WORD_BYTES + wordAt(frames, at);
  if (next > frames.length) {
    throw damaged("a frame is missing");
  }
  return { part: frames.subarray(at + WORD_BYTES, next), next };
}
