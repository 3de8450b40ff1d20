// Input that is past a limit is refused, with the limit and the place, and costs little.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { describe, test } from "node:test";
import { times } from "../../bench/scale_inputs.mjs";
import { cpuSeconds, measure, peakMegabytes } from "../costs.mjs";
import { add, edit } from "../editing.mjs";
import { field, GREEN, makeToken, newDataFolder, serve, serveGuarded, YARD } from "../fixtures.mjs";
import { Client, scratchFile, startDaemon, until, walkon } from "../support.mjs";
import { save } from "../taking.mjs";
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
  "a patch that doubles a list of records to 20 million values": [
    /20000000 values/,
    patch([
      add("/$schema", [times(7000, () => ({}))]),
      ...times(9, () => copy("/$schema", "/$schema/-")),
    ]),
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

/** Changes a data folder behind Walkon's back. */
function runSql(data, statement) {
  const program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", program, `${data}/walkon.db`, statement]);
}

test("a stored world opens although its file would now have too many values", async (t) => {
  const data = newDataFolder();
  const first = await startDaemon(["--data", data]);
  const author = await Client.connect(first);
  await author.must("create_world", { world: "old", text: JSON.stringify(YARD) });
  assert.equal(await first.stop(), 0);
  const nulls = "replace(hex(zeroblob(4000000)), '00', 'null,')";
  runSql(
    data,
    `UPDATE worlds SET text = '{"$schema": [' || ${nulls} || 'null],' || substr(text, 2)
     WHERE name = 'old'`,
  );

  const daemon = await serve(t, ["--data", data]);
  const client = await daemon.join("old", { stream: "none" });
  await client.must("inspect", { object: "ann" });
  const text = await (await fetch(`${daemon.url}/worlds/old`)).text();
  assert.match(walkon("check", scratchFile("old.json", text)).stderr, /\/\$schema\/4000000: /);
  await edit(client, [{ op: "remove", path: "/$schema" }]);
  assert.deepEqual((await client.must("document")).document, YARD);
});

test("there are only so many tokens", async (t) => {
  const daemon = await serveGuarded(t);
  const author = await daemon.join("yard", { token: daemon.token("author"), stream: "none" });
  runSql(
    daemon.data,
    `WITH RECURSIVE up(n) AS (SELECT count(*) FROM tokens UNION SELECT n + 1 FROM up WHERE n < 9998)
     INSERT INTO tokens (hash, role, maker, made_ms) SELECT n, 'viewer', 0, 0 FROM up`,
  );
  const last = await author.must("share", { role: "viewer" });

  const { error } = await author.ask("share", { role: "viewer" });
  assert.equal(error.code, "limit");
  assert.match(error.message, / 10000 tokens/);
  const { status, stderr } = walkon("token", "--data", daemon.data, "--role", "viewer");
  assert.equal(status, BAD_INPUT);
  assert.match(stderr, / 10000 tokens/);

  await author.must("revoke", { token_id: last.token_id });
  makeToken(daemon.data, "viewer");
});

test("only so many takes are downloaded at once", async (t) => {
  const arcs = { stay: { steps: { go: { event: "Stroll", at: "1h" } } } };
  const daemon = await serve(t, [scratchFile("crowd.json", { ...field(2000, 70), arcs })]);
  const author = await daemon.join("crowd", { stream: "none", trace: "none" });
  await author.must("pause");
  // Its tracks are 40 MB, far more than a socket holds for a client that does not read.
  const { take } = await save(author, { arc: "stay", seconds: 30 });
  const path = `/worlds/crowd/takes/${take}/tracks.csv`;
  const stall = async () => {
    const socket = connect(daemon.port, "127.0.0.1");
    t.after(() => socket.destroy());
    socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    await once(socket, "readable");
    assert.match(`${socket.read()}`, /^HTTP\/1.1 200 /);
    return socket;
  };
  const status = async () => (await fetch(daemon.url + path, { method: "HEAD" })).status;

  const sockets = await Promise.all(times(48, stall));
  assert.equal(await status(), 503);
  sockets.pop().destroy();
  await until(async () => (await status()) === 200);
  for (const socket of sockets) {
    socket.destroy();
  }
});
