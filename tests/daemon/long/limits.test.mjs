// Input that is past a limit is refused, with the limit and the place, and costs little.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { times } from "../../bench/scale_inputs.mjs";
import { cpuSeconds, measure, peakMegabytes } from "../costs.mjs";
import { add, edit } from "../editing.mjs";
import { field, GREEN, YARD } from "../fixtures.mjs";
import { Client, scratchFile, startDaemon } from "../support.mjs";
import { EXCESSES } from "./excesses.mjs";

// Several times what they take, for slower machines. Unchecked, most would take minutes or gigabytes.
const CAPS = { mostSeconds: 5, mostMegabytes: 1024 };
const BAD_INPUT = 1;

describe("the command line refuses", () => {
  for (const [name, [words, write, status = BAD_INPUT]] of Object.entries(EXCESSES)) {
    test(name, (t) => {
      const outcome = measure(write(), CAPS);
      t.diagnostic(`${outcome.seconds.toFixed(2)} s, ${outcome.megabytes.toFixed(0)} MB`);
      assert.equal(outcome.status, status, outcome.stderr.slice(0, 500));
      assert.match(outcome.stderr + outcome.stdout, words);
    });
  }
});

const patch = (operations, fields) => ["edit", { key: "k", patch: operations, ...fields }];
const copy = (from, path) => ({ op: "copy", from, path });
const deepen = (i) => add(`/objects/ann/look${"/0".repeat(i)}`, [0]);
const multiplied = { cell: [1, 1], map: ["."], repeat: [4096, 4096], blocks: {} };

// Each is the words of its refusal, and a request.
const REQUESTS = {
  "a patch that doubles the world 60 times": [
    /\/patch\/\d+.* 32 MB/,
    patch(times(60, (i) => copy("", `/${i}`))),
  ],
  "a patch that doubles an empty list 60 times": [
    /\/patch\/\d+.* 32 MB/,
    patch([add("/a", []), ...times(60, () => copy("/a", "/a/-"))]),
  ],
  "a patch that nests 300 deep, a level at a time": [
    /\/patch\/\d+.* 256/,
    patch(times(300, deepen)),
  ],
  "10,001 operations": [/\/patch.* 10000/, patch(times(10_001, () => add("/seed", 1)))],
  "a key of 257 bytes": [/\/key.* 256/, patch([], { key: "k".repeat(257) })],
  "a million objects more": [
    /\/objects.* 1000000/,
    patch([add("/objects/host", { type: "actor", count: 1e6 })]),
  ],
  "an upload whose layout multiplies": [
    /\/layouts\/a.* 2000000/,
    ["upload", { text: JSON.stringify({ ...YARD, layouts: { a: multiplied } }) }],
  ],
  "a step of 72,001 ticks": [/\/ticks.* 72000/, ["step", { ticks: 72_001 }]],
  "10,001 seeds": [/\/seeds.* 10000/, ["rehearse", { arc: "payday", seeds: 10_001 }]],
  "a take of 3,601 s": [/\/seconds.* 3600/, ["save_take", { arc: "payday", seconds: 3601 }]],
  "a take's name of 257 bytes": [/\/name.* 256/, ["save_take", { name: "n".repeat(257) }]],
  "1,001 revisions at once": [/\/count.* 1000/, ["history", { count: 1001 }]],
  "a presence of over 4 KiB": [/ 4096/, ["presence", { pointer: "p".repeat(4096) }]],
  "a stimulus that is heard for 201 m": [
    /\/heard.* 200/,
    ["stimulus", { event: "Earn", at: [1, 1], heard: 201 }],
  ],
};

let worldCount = 0;

/** Not by `serve`, which would check thousands of long replies against the schemas. */
async function servePaused(t, world) {
  const name = `world-${++worldCount}`;
  const daemon = await startDaemon([scratchFile(`${name}.json`, world)]);
  t.after(async () => assert.equal(await daemon.stop(), 0, daemon.stderr));
  const join = async () => {
    const client = await Client.connect(daemon);
    await client.must("join", { world: name, stream: "none", scene: false, trace: "none" });
    return client;
  };
  const client = await join();
  await client.must("pause");
  return { daemon, client, join };
}

test("the daemon refuses requests that are past a limit, and changes nothing", async (t) => {
  const { daemon, client } = await servePaused(t, YARD);
  for (const [name, [words, request]] of Object.entries(REQUESTS)) {
    await t.test(name, async (each) => {
      const before = cpuSeconds(daemon);
      const { error } = await client.ask(...request);
      const seconds = cpuSeconds(daemon) - before;
      each.diagnostic(`${seconds.toFixed(2)} s`);
      assert.match(JSON.stringify(error), words);
      assert.ok(seconds < CAPS.mostSeconds && peakMegabytes(daemon) < CAPS.mostMegabytes);
    });
  }
  assert.deepEqual((await client.must("document")).document, YARD);
});

/** Resolves with the number of a take that has been stored, or with the refusal. */
async function saveTake(client, name) {
  const reply = await client.ask("save_take", { name, from: 0, to: 0 });
  const isOver = ({ job, state }) => job === reply.job && state !== "running";
  const { result, error } = reply.ok ? await client.push("job", isOver) : reply;
  return { ok: !error, error, take: result?.take };
}

function savingInTurn(client) {
  let last = Promise.resolve();
  return (i) => {
    last = last.then(() => saveTake(client, `t${i}`));
    return last;
  };
}

const onOneTake = (op, fields) => async (client) => {
  const { take } = await saveTake(client, "one");
  return (i) => client.ask(op, { take, ...fields(i) });
};
const asking = (op, fields) => (client) => (i) => client.ask(op, fields(i));

// Each is how many fit, the limit, a world, and what gives the function that asks for one more.
const HOARDS = {
  worlds: [255, 256, YARD, asking("create_world", (i) => ({ world: `w${i}` }))],
  versions: [1000, 1000, YARD, asking("save_version", (i) => ({ version: `v${i}` }))],
  "named takes": [200, 200, YARD, savingInTurn],
  "comments on a take": [1000, 1000, YARD, onOneTake("comment", () => ({ tick: 0, text: "a" }))],
  "hidden actors": [
    1000,
    1000,
    field(1001, 50),
    onOneTake("hide", (i) => ({ actor: `extra_${i + 1}` })),
  ],
  "jobs at once": [4, 4, YARD, asking("rehearse", () => ({ arc: "spree", seeds: 10_000 }))],
  "gestures between two ticks": [1024, 1024, GREEN, asking("touch", () => ({ object: "ann" }))],
  "authors who are present": [
    100,
    100,
    YARD,
    (_, join) => async () => (await join()).ask("presence"),
  ],
};

describe("the daemon takes only so many", { concurrency: true }, () => {
  for (const [name, [count, limit, world, prepare]] of Object.entries(HOARDS)) {
    test(name, async (t) => {
      const { client, join } = await servePaused(t, world);
      const askForOne = await prepare(client, join);
      const refusals = (await Promise.all(times(count, askForOne))).filter(({ ok }) => !ok);
      assert.deepEqual(refusals, []);
      const { error } = await askForOne(count);
      assert.equal(error.code, "limit");
      assert.match(error.message, new RegExp(`\\b${limit}\\b`));
    });
  }
});

test("an edit with indexes is rebased over only so many changes", async (t) => {
  const { client } = await servePaused(t, YARD);
  await edit(
    client,
    times(1001, (i) => add(`/objects/o${i}`, { type: "actor" })),
  );
  const moves = times(10_000, () => ({ op: "replace", path: "/objects/ann/at/0", value: 3 }));
  const { error } = await client.ask(...patch(moves, { base: 0 }));
  assert.match(error.message, /\/base.* 10000000/);
});
