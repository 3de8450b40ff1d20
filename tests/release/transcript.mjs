// A transcript is JSON Lines, in the order of one socket: {sent} is a request, {got} a reply or a
// push, and {part} a binary message in hex. The last part of a frame has what it `shows` too.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { importClientModule, until } from "../daemon/support.mjs";
import { endOf, linesOf } from "../daemon/taking.mjs";
import { fieldsOf, losses } from "./likeness.mjs";

const { FrameDecoder } = await importClientModule("frame");

// Long enough for every push that a request brings to come before the next is sent.
const SETTLE_MS = 300;
const MOST_ACTORS = 1000;
const COLUMNS = ["x", "y", "heading", "clip", "posture", "prop", "speech", "gaze", "level"];

export const readTranscript = (path) => linesOf(readFileSync(path, "utf8")).map(JSON.parse);

function showingOf(frame) {
  const rowOf = (id) => [id, ...COLUMNS.map((column) => Math.round(frame[column][id] * 100) / 100)];
  const actors = Array.from(frame.ids.subarray(0, frame.count), rowOf);
  return { epoch: frame.epoch, tick: frame.tick, actors };
}

/** Decodes the lines' packed frames, and returns lines that have what each `shows`. */
export function withShowings(lines) {
  const frame = new FrameDecoder(MOST_ACTORS);
  return lines.map(({ shows, ...line }) => {
    const isComplete = line.part && frame.apply(Buffer.from(line.part, "hex"));
    return isComplete ? { ...line, shows: showingOf(frame) } : line;
  });
}

const lineOf = (got) => (Buffer.isBuffer(got) ? { part: got.toString("hex") } : { got });

async function ask(client, { id, op, ...fields }, tokens) {
  const token = tokens[fields.token];
  const reply = await client.ask(op, token ? { ...fields, token } : fields);
  // A long rehearsal is there to be cancelled.
  if (reply.job && !(fields.seeds > 100)) {
    await endOf(client, reply.job);
  }
  return reply;
}

/** A request's `token` may be a key of `tokens`, which then stands for its value. */
export async function record(path, client, requests, tokens = {}) {
  const lines = [];
  for (const request of requests) {
    const before = client.received.length;
    const { re } = await ask(client, request, tokens);
    await sleep(SETTLE_MS);
    // Whether a job is slow enough to tell of its progress is up to the machine.
    const heard = client.received.slice(before).filter(({ state }) => state !== "running");
    lines.push({ sent: { ...request, id: re } }, ...heard.map(lineOf));
  }
  const texts = withShowings(lines).map((line) => `${JSON.stringify(line)}\n`);
  writeFileSync(path, texts.join(""));
}

/** The fields of a push or a reply, under its kind or its op. */
function fieldsOfLine({ got, part }, requests) {
  return part ? ["a packed frame"] : [...fieldsOf(got, got.push ?? requests[got.re - 1].op)];
}

/**
 * Sends the requests again. Each reply must be the old one, as `losses` has it. Pushes come and
 * merge as time allows, so of them each old field must only have been seen by the same request.
 */
export async function replay(lines, client, free, tokens = {}) {
  const seen = new Set();
  let heard = 0;
  const unseen = (line) => {
    for (const got of client.received.slice(heard)) {
      fieldsOfLine(lineOf(got), client.sent).forEach(seen.add, seen);
    }
    heard = client.received.length;
    return fieldsOfLine(line, client.sent).filter((field) => !seen.has(field));
  };
  let reply;
  for (const line of lines) {
    if (line.sent) {
      reply = await ask(client, line.sent, tokens);
      continue;
    }
    const request = client.sent.at(-1);
    if (line.got?.re) {
      const lost = [...losses(line.got, reply, request.op, free)];
      assert.deepEqual(lost, [], `request ${request.id}: ${lost.join("\n")}`);
    }
    await until(() => unseen(line).length === 0).catch(() =>
      assert.fail(`by request ${request.id} there was no ${unseen(line).join(", and no ")}`),
    );
  }
}
