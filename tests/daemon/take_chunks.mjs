// Takes a take apart and puts it together, by protocol/take.md alone.
import { deflateSync, inflateSync } from "node:zlib";

const PROLOGUE = Buffer.from("WLKNTAKE\0\0\0\x01");
export const PROLOGUE_BYTES = PROLOGUE.length;
export const HEAD_BYTES = 24;

export function chunksOf(bytes) {
  const chunks = [];
  for (let at = PROLOGUE_BYTES; at < bytes.length; ) {
    const [tag, first, last, , size] = [0, 4, 8, 12, 16].map((word) =>
      bytes.readUInt32BE(at + word),
    );
    const name = bytes.toString("latin1", at, at + 4);
    at += HEAD_BYTES + size;
    chunks.push({ tag, name, first, last, content: inflateSync(bytes.subarray(at - size, at)) });
  }
  return chunks;
}

export function assemble(chunks) {
  const parts = chunks.flatMap(({ tag, first, last, content }) => {
    const packed = deflateSync(content);
    const words = [tag, first, last, content.length, packed.length];
    words.push(words.reduce((a, b) => a ^ b));
    return [Buffer.from(Uint32Array.from(words).buffer).swap32(), packed];
  });
  return Buffer.concat([PROLOGUE, ...parts]);
}
