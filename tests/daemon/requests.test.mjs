// Every op, and every error.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { field, rewind, serve, YARD, yardFile } from "./fixtures.mjs";
import { importClientModule, scratchFile, until, walkon } from "./support.mjs";

const walk = (who, to) => ({ event: "Walk", cast: { who }, with: { to } });

async function assertRefused(client, op, fields, code, message) {
  const { ok, error } = await client.ask(op, fields);
  assert.deepEqual([ok, error?.code], [false, code], `${op}: ${error?.message}`);
  assert.match(error.message, message);
  return error;
}

test("join gives the scene, in which a family is one entry, and then frames", async (t) => {
  const world = structuredClone(YARD);
  world.objects.extra_3 = { title: "Third" };
  const client = await (await serve(t, [scratchFile("yard.json", world)])).join("yard");
  const { rev, protocol, scene, status, arcs } = client.joined;
  assert.deepEqual([rev, protocol, status.tick, status.viewers, arcs], [0, 1, 0, 1, []]);
  assert.deepEqual(
    scene.objects.map(({ name, first, count }) => [name, first, count].join(" ").trim()),
    ["ann", "bob", "extra 1 2", "extra_3", "extra 4 3"],
  );
  const { objectsById } = await importClientModule("scene");
  const { tick, actors } = await client.push("frame");
  assert.deepEqual(
    actors.map((actor) => actor.name),
    objectsById(scene.objects).map((object) => object.name),
  );
  assert.deepEqual(
    [tick, actors[0]],
    [0, { name: "ann", x: 2, y: 2, heading: 90, vx: 0, vy: 0, clip: "idle", phase: 0 }],
  );
  assert.equal((await client.must("join", { world: "yard", scene: false })).scene, undefined);
});

test("each error has its code, and says what to do", async (t) => {
  const client = await (await serve(t)).connect();
  const refused = (...args) => assertRefused(client, ...args);
  await refused("pause", {}, "not_joined", /send a 'join' first/);
  await refused("join", { world: "yrad" }, "not_found", /did you mean 'yard'/);
  await refused("join", { world: "yard", protocol: 2, novel: 1 }, "unsupported", /protocol 1/);
  await client.must("join", { world: "yard", stream: "none" });
  await client.must("pause");

  await refused("puase", {}, "unknown_op", /did you mean 'pause'/);
  await refused("edit", { patch: [] }, "bad_request", /^\/key: /);
  await refused("speed", { speed: 17 }, "bad_request", /^\/speed: .*16/);
  await refused("step", { ticks: 0 }, "bad_request", /^\/ticks: /);
  await refused("watch", { area: [1, 2, 3] }, "bad_request", /west, south, east, north/);
  await refused("watch", { area: [5, 0, 1, 9] }, "bad_request", /lower numbers come first/);
  await refused("watch", { area: [0, 0, null, 9] }, "bad_request", /^\/area\/2: /);
  await refused("watch", { area: "al" }, "bad_request", /'all'/);
  const { faults } = await refused("join", { stream: "xml", rate: 0 }, "bad_request", /2 more/);
  assert.equal(faults.length, 3);

  await refused("inspect", { object: "anne" }, "not_found", /did you mean 'ann'/);
  await refused("play_arc", { arc: "payady" }, "not_found", /did you mean 'payday'/);
  await refused("stop", { arc: "payday" }, "not_playing", /payday/);
  await refused("command", { event: "Spend", cast: { who: "bob" } }, "impossible", /rich/);
  await client.must("play_arc", { arc: "payday" });
  await refused("play_arc", { arc: "payday" }, "busy", /playing already/);
  const play = (name) => client.ask("play_arc", { arc: YARD.arcs.spree, name });
  const { error } = await until(async () => {
    const replies = await Promise.all([..."abcdefgh"].map((a) => play(a + client.sent.length)));
    return replies.find((reply) => !reply.ok);
  });
  assert.equal(error.code, "limit");
});

test("what is no request gets an error, and the socket goes on", async (t) => {
  const client = await (await serve(t)).connect();
  const nonsense = ["", "{", "[]", '{"op": 5}', "[".repeat(100_000), Buffer.from("{}")];
  for (const message of nonsense) {
    client.socket.send(message);
  }
  client.socket.send('{"id": {"any": ["value"]}, "op": "status"}');
  await client.must("join", { world: "yard" });
  assert.deepEqual(
    client.received.slice(0, nonsense.length + 1).map(({ re, error }) => [re, error.code]),
    [...nonsense.map(() => [null, "bad_request"]), [{ any: ["value"] }, "not_joined"]],
  );
});

test("a byte-order mark or a C string's terminator is overlooked", async (t) => {
  const client = await (await serve(t)).join("yard", { stream: "none" });
  const request = (id) => JSON.stringify({ id, op: "status" });
  client.socket.send(`\ufeff${request("mark")}`);
  client.socket.send(`${request("zero")}\0`);
  client.socket.send(`${request("one")}\n${request("two")}`);
  await client.must("status");
  const [, mark, zero, pair] = client.received.filter((message) => !message.push);
  assert.deepEqual([mark.re, mark.ok, zero.re, zero.ok], ["mark", true, "zero", true]);
  assert.match(pair.error.message, /a message holds one request/);
});

test("an arc is told in pushes, and the story's trace leaves out the strollers", async (t) => {
  const daemon = await serve(t);
  const [story, all, none] = await Promise.all(
    ["story", "all", "none"].map((trace) => daemon.join("yard", { stream: "none", trace })),
  );
  await rewind(story);
  assert.equal((await story.must("play_arc", { arc: "payday" })).arc, "payday");
  await story.must("step", { ticks: 200 });
  const events = (client) => new Set(client.records.flatMap((record) => record.event ?? []));
  assert.deepEqual(events(story), new Set(["Walk", "Earn"]));
  assert.ok(
    story.records.some(({ kind, key, value }) => kind === "state" && key === "rich" && value),
  );
  for (const client of [story, all, none]) {
    await client.push("arcs", ({ arcs }) => arcs[0]?.status === "done");
  }
  assert.ok(events(all).has("Stroll"));
  assert.deepEqual(none.records, []);
  assert.equal((await daemon.join("yard")).joined.arcs[0].status, "done");
});

test("a command holds its actor until it is stopped, as inspect shows", async (t) => {
  const client = await (await serve(t)).join("yard");
  const inspect = async () => (await client.must("inspect", { object: "ann" })).object;
  await rewind(client);
  const { ticket } = await client.must("command", walk("ann", [18, 2]));
  await client.must("step", { ticks: 40 });
  assert.equal(client.records.find((record) => record.kind === "start").ticket, ticket);
  const { x, state, event } = await inspect();
  assert.ok(x > 3);
  assert.deepEqual([state, event.event, event.level], [{ rich: false }, "Walk", "command"]);
  await client.must("stop", { actor: "ann" });
  await client.must("step");
  assert.equal((await inspect()).event, null);
});

test("pause, step, speed and reset are shared, and pause names the last tick", async (t) => {
  const daemon = await serve(t);
  const [client, other] = [await daemon.join("yard"), await daemon.join("yard")];
  assert.equal((await client.must("speed", { speed: 16 })).speed, 16);
  await other.push("frame", (frame) => frame.tick > 40);
  const { tick } = await client.must("pause");
  await other.push("status", (status) => status.paused && status.speed === 16);
  await other.push("frame", (frame) => frame.tick === tick);
  assert.equal((await other.must("step", { ticks: 7 })).tick, tick + 7);
  await client.push("frame", (frame) => frame.tick === tick + 7);

  const status = await client.must("reset", { seed: 9 });
  assert.deepEqual([status.tick, status.seed, status.epoch, status.paused], [0, 9, 1, true]);
  await client.must("resume");
  await other.push("frame", (frame) => frame.epoch === 1 && frame.tick > 0);
  await client.must("play_arc", { arc: "payday", reset: true });
  await other.push("status", ({ epoch, played }) => epoch === 2 && played);
});

test("a served world has the hash that `run` gives", async (t) => {
  const client = await (await serve(t, [yardFile(), "--threads", "2"])).join("yard");
  await rewind(client);
  await client.must("play_arc", { arc: "payday" });
  await client.must("step", { ticks: 100 });
  const { stdout } = walkon("run", yardFile(), "--arc", "payday", "--seconds", "5");
  assert.equal((await client.must("status", { hash: true })).hash, JSON.parse(stdout).hash);
});

/** How often each of a process's threads has gone to sleep. */
function sleepCounts(pid) {
  return readdirSync(`/proc/${pid}/task`).map((thread) => {
    const status = readFileSync(`/proc/${pid}/task/${thread}/status`, "utf8");
    return Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(status)[1]);
  });
}

test("--threads sets that many threads to work on the ticks", async (t) => {
  const threadCount = 5;
  const world = scratchFile("field.json", field(5000, 100));
  const daemon = await serve(t, [world, "--threads", String(threadCount)]);
  const client = await daemon.join("field", { stream: "none" });
  await client.must("step");
  const before = sleepCounts(daemon.pid);
  // The loop and the room are woken too. A few sleeps could be left over from loading.
  await until(async () => {
    await client.must("step");
    const woken = sleepCounts(daemon.pid).filter((count, thread) => count > before[thread] + 5);
    return woken.length >= threadCount + 2;
  });
});

test("worlds are apart, and one stands still while nobody has joined it", async (t) => {
  const daemon = await serve(t, [yardFile(), scratchFile("lawn.json", field(3, 10))]);
  const [stayer, mover] = [await daemon.join("yard"), await daemon.join("lawn")];
  await stayer.must("pause");
  await mover.push("frame", (frame) => frame.tick > 3 && frame.actors.length === 3);
  assert.equal((await mover.must("join", { world: "yard" })).status.viewers, 2);
  const lastTick = mover.pushes("frame").findLast((frame) => frame.actors.length === 3).tick;
  await mover.must("resume");
  const { tick } = await mover.must("status");
  await stayer.push("frame", (frame) => frame.tick > tick + 10);
  assert.ok((await mover.must("join", { world: "lawn" })).status.tick <= lastTick + 1);
  await stayer.push("status", (status) => status.viewers === 1 && status.tick > tick);
});

test("replies keep their order through a flood, whatever each must wait for", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(3000, 80)), yardFile()]);
  const client = await daemon.join("field", { stream: "none" });
  await client.must("speed", { speed: 16 });
  const round = [
    ["inspect", { object: "extra_1" }],
    ["status"],
    ["watch", { rate: 5 }],
    ["nonsense"],
    ["status", { hash: true }],
    ["resume"],
  ];
  const detour = [["step", { ticks: 3 }], ["join", { world: "yard" }], ...round];
  const flood = [...Array(30).fill(round).flat(), ...Array(200).fill(["status"]), ...detour];
  await Promise.all(flood.map((request) => client.ask(...request)));
  assert.deepEqual(
    client.received.flatMap((message) => message.re ?? []),
    client.sent.map((request) => request.id),
  );
});

test("a long step holds up nobody else, and ends when its client leaves", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(3000, 80))]);
  const join = () => daemon.join("field", { stream: "none" });
  const stepper = await join();
  const step = assert.rejects(stepper.ask("step", { ticks: 72_000 }), /closed/);
  await stepper.push("status", (status) => status.paused);
  const other = await join();
  await other.must("inspect", { object: "extra_1" });
  stepper.socket.terminate();
  await step;
  assert.ok((await other.must("step")).tick < 72_000);
});
