// Take files: the C recorder against `walkon run`, `walkon export` and the TypeScript reader.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { field, greenFile, YARD, yardFile } from "./fixtures.mjs";
import { ROOT, scratchFile, scratchPath, walkon } from "./support.mjs";
import { assemble, chunksOf, PROLOGUE_BYTES } from "./take_chunks.mjs";
import {
  assertRowsAgree,
  exported,
  linesOf,
  recordsOf,
  rowsAt,
  rowsOf,
  runFor,
  Take,
} from "./taking.mjs";

const scriptFile = (...requests) =>
  scratchFile("script.jsonl", requests.map((request) => JSON.stringify(request)).join("\n"));
const speak = (t, line) => ({
  t,
  op: "command",
  event: "Speak",
  cast: { who: "bob" },
  with: { line },
});
const script = scriptFile(speak(1, "First"), speak(7, "Second"));
const yard = runFor(yardFile(), "--arc", "payday", "--seconds", "12", "--script", script);

const altered = (name, change) =>
  assemble(
    chunksOf(yard.take).map((chunk) =>
      chunk.name === name ? { ...chunk, content: Buffer.from(change(chunk.content)) } : chunk,
    ),
  );

function tryExport(bytes) {
  const outputs = ["--tracks", scratchPath("out.csv"), "--trace", scratchPath("out.jsonl")];
  return walkon("export", scratchFile("tried.take", bytes), ...outputs);
}

async function readAll(bytes) {
  const take = await Take.open(bytes);
  for (let tick = take.first; tick <= take.last; tick++) {
    take.frameAt(tick);
  }
  await recordsOf(take);
}

async function assertRefused(bytes, message) {
  const { status, stderr } = tryExport(bytes);
  assert.equal(status, 1, stderr);
  assert.match(stderr, message);
  await assert.rejects(readAll(bytes), message);
}

test("a take's tracks and trace are those of its run", () => {
  assertRowsAgree(rowsOf(exported("tracks", yard.path)), rowsOf(yard.tracks));
  assert.equal(exported("trace", yard.path), yard.trace);
});

test("the TypeScript reader finds any moment, in any order", async () => {
  const take = await Take.open(yard.take);
  assert.deepEqual(
    [take.name, take.world, take.arc, take.seed, take.first, take.last, take.comments, take.hidden],
    [null, "yard", "payday", YARD.seed, 0, 240, [], []],
  );
  const rows = rowsOf(exported("tracks", yard.path));
  const held = take.cursor().frameAt(7);
  for (const tick of [1, 2, 240, 99, 100, 101, 100, 100, 57, 200, 199, 3]) {
    assert.deepEqual(
      rowsAt(take, tick),
      rows.filter((row) => row.tick === tick),
    );
  }
  assert.deepEqual([held.tick, take.frameAt(-5).tick, take.frameAt(999).tick], [7, 0, 240]);

  const speechAt = (tick) => take.symbolsAt(tick)[take.frameAt(tick).speech[1]];
  assert.deepEqual([10, 30, 150].map(speechAt), [undefined, "First", "Second"]);
  assert.deepEqual(
    [10, 240].map((tick) => take.arcsAt(tick)[0].status),
    ["running", "done"],
  );
  assert.deepEqual(
    take.marks.flatMap((mark) => (mark.kind === "step" ? [[mark.step, mark.outcome]] : [])),
    [
      ["go", "done"],
      ["earn", "done"],
    ],
  );
  const records = linesOf(yard.trace).map(JSON.parse);
  assert.deepEqual(await recordsOf(take), records);
  assert.deepEqual(
    await recordsOf(take, 20, 140),
    records.filter(({ t }) => t >= 1 && t <= 7),
  );
});

test("things and the clock are kept as they change", async () => {
  const world = JSON.parse(readFileSync(greenFile()));
  const file = scratchFile("late.json", { ...world, clock: { start: "23:59", rate: 60 } });
  const adding = scriptFile({ t: 1, op: "add", thing: "ball", at: [30, 5] });
  const take = await Take.open(runFor(file, "--seconds", "3", "--script", adding).take);
  assert.deepEqual(
    [5, 40].map((tick) =>
      take
        .thingsAt(tick)
        .map(({ x }) => x)
        .sort(),
    ),
    [[10], [10, 30]],
  );
  assert.deepEqual(
    [0, 10, 50].map((tick) => take.clockAt(tick)),
    [86340, 86370, 90],
  );
});

test("a frame of several parts and a world without actors are read too", async () => {
  const big = runFor(scratchFile("big.json", field(9000, 200)), "--seconds", "0.1");
  assert.ok(
    chunksOf(big.take)
      .find(({ name }) => name === "FRAM")
      .content.readUInt32BE() > 59000,
  );
  const take = await Take.open(big.take);
  assertRowsAgree([...rowsAt(take, 1), ...rowsAt(take, 2)], rowsOf(big.tracks));
  assertRowsAgree(rowsOf(exported("tracks", big.path)), rowsOf(big.tracks));

  const bare = runFor(
    scratchFile("bare.json", { walkon: 1, ground: { size: [5, 5] } }),
    "--seconds",
    "1",
  );
  assert.equal((await Take.open(bare.take)).frameAt(20).count, 0);
  assert.equal(exported("tracks", bare.path), bare.tracks);
});

test("names stay text in a spreadsheet", () => {
  const objects = { '=1+1,"x"': { type: "principal", at: [2, 2] } };
  const run = runFor(scratchFile("odd.json", { ...YARD, objects, arcs: {} }), "--seconds", "0.05");
  assert.match(exported("tracks", run.path), /^0\.05,"'=1\+1,""x""",2,2,/m);
});

test("a take of the first version still reads as it did", async () => {
  const path = join(ROOT, "protocol/vectors/yard.take");
  const tracks = exported("tracks", path);
  assert.equal(createHash("sha256").update(tracks).digest("hex").slice(0, 16), "adf6f1b5ac5c1d60");
  assert.deepEqual(rowsAt(await Take.open(readFileSync(path)), 120), rowsOf(tracks).slice(-8));
});

test("a chunk of an unknown kind is passed over", async () => {
  const chunks = chunksOf(yard.take);
  chunks.splice(2, 0, { tag: 0x4c415445, first: 0, last: 0, content: Buffer.from("later") });
  await readAll(assemble(chunks));
  assert.equal(exported("trace", scratchFile("later.take", assemble(chunks))), yard.trace);
});

test("what is no take, is newer or is cut off is refused in so many words", async () => {
  await assertRefused(Buffer.alloc(0), /not a Walkon take/);
  await assertRefused(Buffer.from(JSON.stringify(YARD)), /not a Walkon take/);
  await assertRefused(Buffer.from(yard.take).fill(2, 11, 12), /newer Walkon.*version 2/);
  const withoutNotes = assemble(chunksOf(yard.take).slice(0, -1));
  for (const size of [10, PROLOGUE_BYTES, 20, 100, yard.take.length - 1]) {
    await assertRefused(yard.take.subarray(0, size), /cut off/);
  }
  await assertRefused(withoutNotes, /cut off/);
});

test("damage is found, in the packing or under it", async () => {
  for (const at of [
    PROLOGUE_BYTES,
    PROLOGUE_BYTES + 7,
    100,
    yard.take.length >> 1,
    yard.take.length - 1,
  ]) {
    const bytes = Buffer.from(yard.take);
    bytes[at] ^= 0x10;
    await assertRefused(bytes, /damaged/);
  }
  const chunks = chunksOf(yard.take);
  const secondReel = chunks.filter(({ name }) => name === "FRAM")[1];
  for (const bytes of [
    assemble(chunks.slice(1)),
    assemble(chunks.filter((chunk) => chunk !== secondReel)),
    altered("SCEN", () => "{}"),
    altered("SCEN", (scene) => `${scene}`.replace('"actor_count":8', '"actor_count":4000000000')),
    altered("SCEN", (scene) => `${scene}`.replace('"actor_count":8', '"actor_count":2')),
    altered("NEWS", () => "nonsense"),
    altered("FRAM", (frames) => frames.subarray(0, -1)),
    altered("FRAM", (frames) => frames.subarray(0, 4 + frames.readUInt32BE())),
    altered("FRAM", (frames) => Buffer.from(frames).fill(0xff, 20, 40)),
    altered("NOTE", () => "{}"),
  ]) {
    await assertRefused(bytes, /damaged/);
  }
});

test("export says what is wrong with how it is asked", () => {
  for (const [words, code, message] of [
    [[yard.path], 2, /needs --tracks/],
    [[yard.path, "--tracks", "-", "--trace", "-"], 2, /only one part/],
    [[yard.path, "--tracks", yard.path], 1, /already uses that file/],
    [[scratchPath("Wide"), "--trace", "-"], 1, /add --world or --data/],
    [["Wide", "--data", scratchPath("empty"), "--trace", "-"], 1, /holds no database/],
  ]) {
    const { status, stderr } = walkon("export", ...words);
    assert.deepEqual([status, message.test(stderr)], [code, true], stderr);
  }
  assert.deepEqual(readFileSync(yard.path), yard.take);
});
