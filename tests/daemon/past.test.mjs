// Seeking, branching and replaying, against the real daemon.
import assert from "node:assert/strict";
import { test } from "node:test";
import { field, greenFile, rewind, serve, YARD, yardFile } from "./fixtures.mjs";
import { importClientModule, readProjectJson, scratchFile, until } from "./support.mjs";

const walk = (who, to) => ({ event: "Walk", cast: { who }, with: { to } });
const hashOf = async (client) => (await client.must("status", { hash: true })).hash;
const placeOf = async (client, object) => {
  const { x, y } = (await client.must("inspect", { object })).object;
  return [x, y];
};
const latest = (client, kind) => client.pushes(kind).at(-1);

let keyCount = 0;
const set = (client, path, value) =>
  client.must("edit", { key: `k${++keyCount}`, patch: [{ op: "add", path, value }] });

async function director(daemon, world, fields = { stream: "none" }) {
  const client = await daemon.join(world, fields);
  client.epoch = await rewind(client);
  return client;
}

async function finishJob(client, op, fields) {
  const { job } = await client.must(op, fields);
  return client.push("job", (push) => push.job === job && push.state !== "running");
}

function seededRandom(seed) {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

/** Steps one tick at a time, with the `cues` for each, and returns the hash of every moment. */
async function perform(client, tickCount, cues) {
  const hashes = [await hashOf(client)];
  for (let tick = 0; tick < tickCount; tick++) {
    await cues[tick]?.();
    await client.must("step");
    hashes.push(await hashOf(client));
  }
  return hashes;
}

async function assertSeeksMatch(client, hashes, ticks, fields = {}) {
  for (const tick of ticks) {
    assert.equal((await client.must("seek", { tick, ...fields })).tick, tick);
    assert.equal(await hashOf(client), hashes[tick], `at tick ${tick}`);
  }
}

test("any seek lands on the straight run, through plans, players and edits", async (t) => {
  const world = readProjectJson("server/worlds/bank.json");
  const [arc] = Object.keys(world.arcs);
  const daemon = await serve(t, [scratchFile("bank.json", world)]);
  const author = await director(daemon, "bank");
  const player = await daemon.join("bank", { stream: "none" });
  const actor = "customer_1";
  const hashes = await perform(author, 200, {
    // Its plan is being searched for when the first keyframe is saved.
    39: () => author.must("play_arc", { arc }),
    55: () => player.must("possess", { actor }),
    56: () => player.must("walk", { actor, heading: 30 }),
    90: () => set(author, "/objects/visitor", { type: "actor", at: [1, 1] }),
    91: () => author.must("rename", { path: "/objects/visitor", to: "guest" }),
    130: () => player.must("join", { world: "bank", stream: "none" }),
    170: () => author.must("stop"),
  });
  assert.equal(new Set(hashes).size, hashes.length);

  const random = seededRandom(8);
  const edges = [200, 0, 1, 40, 41, 90, 91, 92, 93, 92, 91, 90, 89, 131];
  await assertSeeksMatch(player, hashes, [...edges, ...hashes.slice(0, 30).map(() => random(201))]);
  assert.equal(await hashOf(author), hashes[200]);
  assert.equal((await player.must("seek", { tick: 9999 })).tick, 200);
});

test("a seek is private, and all that is asked then is answered from the past", async (t) => {
  const daemon = await serve(t);
  const author = await director(daemon, "yard", { stream: "json" });
  const viewer = await daemon.join("yard", { stream: "json" });
  await author.must("play_arc", { arc: "payday" });
  await author.must("step", { ticks: 20 });
  const then = { frame: await viewer.push("frame", ({ tick }) => tick === 20) };
  then.ann = (await viewer.must("inspect", { object: "ann" })).object;
  then.why = await viewer.must("why", { object: "ann", event: "Spend" });
  await set(author, "/objects/zed", { type: "principal", at: [9, 9] });
  await author.must("step", { ticks: 100 });
  await author.push("frame", ({ tick }) => tick === 120);
  const heardCount = author.received.length;

  const status = await viewer.must("seek", { tick: 20 });
  assert.deepEqual([status.past, status.paused, status.viewers], [true, true, 2]);
  assert.deepEqual(latest(viewer, "frame"), then.frame);
  assert.deepEqual(latest(viewer, "scene").scene, viewer.joined.scene);
  assert.equal(latest(viewer, "arcs").arcs[0].status, "running");
  assert.deepEqual((await viewer.must("inspect", { object: "ann" })).object, then.ann);
  assert.deepEqual(
    (await viewer.must("why", { object: "ann", event: "Spend" })).mind,
    then.why.mind,
  );
  assert.equal((await viewer.ask("inspect", { object: "zed" })).error.code, "not_found");
  assert.equal(author.received.length, heardCount);

  await set(author, "/objects/zoe", { type: "principal", at: [9, 3] });
  await author.must("step", { ticks: 5 });
  await viewer.push("edit", ({ rev }) => rev === 2);
  await author.must("save_take", { name: "Wide" });
  await viewer.push("takes", ({ takes }) => takes[0]?.name === "Wide");
  assert.equal(latest(viewer, "frame").tick, 20);

  assert.equal((await viewer.must("seek")).past, undefined);
  const { actors } = await viewer.push("frame", ({ tick }) => tick === 125);
  assert.ok(actors.some(({ name }) => name === "zoe"));
  assert.deepEqual(latest(viewer, "scene").scene, latest(author, "scene").scene);
  assert.equal(latest(viewer, "arcs").arcs[0].status, "done");
  assert.equal(latest(viewer, "status").past, undefined);
});

test("the past plays on to its end, in packed frames with their speech", async (t) => {
  const { FrameDecoder } = await importClientModule("frame");
  const daemon = await serve(t);
  const author = await director(daemon, "yard", { stream: "packed" });
  await author.must("step", { ticks: 10 });
  await author.must("command", { event: "Speak", cast: { who: "bob" }, with: { line: "Once" } });
  await author.must("command", walk("ann", [12, 2]));
  await author.must("step", { ticks: 30 });
  const place = await placeOf(author, "ann");

  await author.must("seek", { tick: 0 });
  author.received.length = 0;
  await author.must("seek", { tick: 5, play: true, speed: 4 });
  await until(() => latest(author, "status")?.paused);
  assert.equal(latest(author, "status").tick, 40);
  const decoder = new FrameDecoder(author.joined.scene.actor_count);
  const ticks = author.binaries.map((message) => decoder.apply(message) && decoder.tick);
  assert.deepEqual(ticks, [5, 9, 13, 17, 21, 25, 29, 33, 37, 40]);
  assert.ok(Math.hypot(decoder.x[0] - place[0], decoder.y[0] - place[1]) < 0.02);
  assert.deepEqual(latest(author, "symbols").symbols, ["Once"]);
  assert.ok(author.records.some(({ kind, text }) => kind === "say" && text === "Once"));
});

test("a branch goes on from any moment, and its parent can still be seen", async (t) => {
  const daemon = await serve(t);
  const author = await director(daemon, "yard");
  const hashes = await perform(author, 100, {
    10: () => author.must("play_arc", { arc: "payday" }),
    60: () => author.must("command", walk("bob", [2, 10])),
  });

  const { epoch, tick, played } = await author.must("branch", { tick: 50 });
  assert.deepEqual([epoch, tick, played], [author.epoch + 1, 50, true]);
  const own = [...hashes.slice(0, 50), ...(await perform(author, 30, {}))];
  assert.deepEqual(own.slice(0, 61), hashes.slice(0, 61));
  assert.notEqual(own[61], hashes[61]);
  await assertSeeksMatch(author, own, [80, 20, 61]);
  await assertSeeksMatch(author, hashes, [61, 100], { epoch: author.epoch });

  const { branches, marks } = await author.must("timeline");
  assert.deepEqual(branches.slice(-2), [
    { epoch: author.epoch, parent: null, from: 0, last: 100, seed: 3, cause: "reset" },
    { epoch, parent: author.epoch, from: 50, last: 80, seed: 3, cause: "branch" },
  ]);
  assert.deepEqual(
    marks.filter(({ kind }) => kind === "command"),
    [],
  );
  assert.equal((await author.ask("seek", { tick: 1, epoch: 99 })).error.code, "not_found");
});

test("a branch from before an edit has the world as it is now, and nobody's puppets", async (t) => {
  const daemon = await serve(t, [greenFile()]);
  const author = await director(daemon, "green");
  await author.must("possess", { actor: "ann" });
  await author.must("walk", { actor: "ann", to: [20, 8] });
  await author.must("step", { ticks: 30 });
  const place = await placeOf(author, "ann");
  await author.must("step", { ticks: 30 });
  await author.must("rename", { path: "/objects/ann", to: "anna" });
  await author.must("step", { ticks: 5 });

  await author.must("branch", { tick: 30 });
  assert.deepEqual(await placeOf(author, "anna"), place);
  await until(() => latest(author, "players").tick === 30);
  assert.deepEqual(latest(author, "players").possessed, []);
  const hashes = [...Array(30), ...(await perform(author, 5, {}))];
  await assertSeeksMatch(author, hashes, [35, 31]);
  await author.must("seek", { tick: 30 });
  assert.deepEqual(await placeOf(author, "ann"), place);
});

test("a replay gives the edited world the same commands, and says which no longer fit", async (t) => {
  const daemon = await serve(t, [scratchFile("yard.json", YARD)]);
  const author = await director(daemon, "yard");
  const cues = { 10: () => author.must("play_arc", { arc: "payday" }) };
  await perform(author, 90, { ...cues, 20: () => author.must("command", walk("bob", [2, 10])) });
  await set(author, "/arcs/payday/steps/go/with/to", [3, 5]);
  await author.must("edit", {
    key: "exit",
    patch: ["/arcs/spree", "/objects/bob"].map((path) => ({ op: "remove", path })),
  });

  const { state, result } = await finishJob(author, "replay", { tick: 80 });
  assert.deepEqual([state, result.tick, result.epoch], ["done", 80, author.epoch + 1]);
  assert.deepEqual(
    result.refused.map(({ tick, op }) => [tick, op]),
    [[20, "command"]],
  );
  assert.match(result.refused[0].why, /bob/);
  const [x, y] = await placeOf(author, "ann");
  assert.ok(Math.hypot(x - 3, y - 5) <= 0.5);
  const hash = await hashOf(author);

  await rewind(author);
  const hashes = await perform(author, 80, cues);
  assert.equal(hash, hashes[80]);
  await assertSeeksMatch(author, hashes, [5, 70], { epoch: result.epoch });
});

test("a replay follows what has been renamed since each command", async (t) => {
  const daemon = await serve(t, [yardFile()]);
  const author = await director(daemon, "yard");
  const rename = (path, to) => author.must("rename", { path, to });
  await author.must("play_arc", { arc: "payday" });
  await author.must("command", walk("bob", [18, 4]));
  await author.must("command", walk("extra_2", [9, 9]));
  await author.must("step", { ticks: 2 });
  await rename("/objects/bob", "rob");
  await rename("/objects/ann", "bob");
  await author.must("possess", { actor: "bob" });
  await author.must("step");
  await rename("/objects/extra", "passer");
  await rename("/events/Walk/roles/who", "walker");
  await rename("/events/Walk", "Go");
  await rename("/events/Go/params/to", "goal");
  await rename("/arcs/payday", "wages");

  for (const attempt of ["of the run", "of that replay"]) {
    assert.deepEqual((await finishJob(author, "replay")).result.refused, [], attempt);
    const { marks } = await author.must("timeline");
    const commands = marks.filter(({ kind }) => kind === "command");
    assert.equal(marks[0].arc, "wages");
    assert.deepEqual(commands.map(({ event, cast }) => `${event} ${cast.walker}`).sort(), [
      "Go passer_2",
      "Go rob",
    ]);
    await author.must("seek", { tick: 3 });
    assert.equal(latest(author, "players").possessed[0].actor, "bob");
  }
});

test("a cancelled replay changes nothing", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(4, 20))]);
  const author = await director(daemon, "field");
  await author.must("step", { ticks: 2000 });
  await set(author, "/ground/size", [100, 100]);
  await set(author, "/objects/extra/count", 3000);
  const { job } = await author.must("replay");
  await author.must("cancel", { job });
  await author.push("job", ({ state }) => state === "cancelled");
  assert.equal((await author.must("status")).epoch, author.epoch);
  assert.equal((await author.ask("cancel", { job })).error.code, "not_found");
});

test("the timeline marks arcs, beats, steps, commands and edits", async (t) => {
  const daemon = await serve(t, [yardFile()]);
  const author = await director(daemon, "yard");
  await author.must("step", { ticks: 4 });
  await author.must("play_arc", { arc: "payday" });
  await author.must("step", { ticks: 96 });
  await set(author, "/title", "Another");
  await author.must("command", walk("bob", [2, 10]));
  await author.must("step");

  const [handover, end] = author.records
    .filter(({ kind }) => kind === "end")
    .map((record) => Math.round(record.t * 20));
  const { first, last, marks } = await author.must("timeline");
  const start = marks.find(({ step }) => step === "earn").from;
  assert.ok(start === handover || start === handover + 1);
  const step = { kind: "step", arc: "payday", cast: { who: "ann" }, outcome: "done" };
  assert.deepEqual([first, last], [0, 101]);
  assert.deepEqual(marks, [
    { kind: "arc", from: 5, to: end, arc: "payday", outcome: "done" },
    { kind: "beat", from: 5, to: start, arc: "payday", beat: 1 },
    { ...step, from: 5, to: handover, step: "go", event: "Walk", beat: 1 },
    { kind: "beat", from: start, to: end, arc: "payday", beat: 2 },
    { ...step, from: start, to: end, step: "earn", event: "Earn", beat: 2 },
    { kind: "edit", from: 101, to: 101, rev: 1 },
    { kind: "command", from: 101, to: null, event: "Walk", cast: { who: "bob" } },
  ]);
});

test("edits beyond the budget cost the oldest moments", async (t) => {
  const world = scratchFile("field.json", { ...field(20, 30), use: ["standard"] });
  const daemon = await serve(t, [world, "--history", "8"]);
  const author = await director(daemon, "field");
  const hashes = [];
  let timeline = { first: 0 };
  for (let count = 0; timeline.first < 5; count++) {
    assert.ok(count < 30);
    await set(author, "/title", `Take ${count}`);
    hashes[(await author.must("step")).tick] = await hashOf(author);
    timeline = await author.must("timeline");
    assert.ok(timeline.bytes <= 8 << 20);
  }
  assert.ok(timeline.last - timeline.first >= 4);
  assert.equal((await author.must("seek", { tick: 1 })).tick, timeline.first);
  assert.equal(await hashOf(author), hashes[timeline.first]);
});

test("a world too large for the budget says so, and can still be replayed", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(1500, 80)), "--history", "8"]);
  const author = await director(daemon, "field");
  await author.must("step", { ticks: 3 });
  const hash = await hashOf(author);
  assert.equal((await author.must("timeline")).first, null);
  const { error } = await author.ask("seek", { tick: 1 });
  assert.equal(error.code, "limit");
  assert.match(error.message, /--history/);
  assert.equal((await finishJob(author, "replay")).state, "done");
  assert.equal(await hashOf(author), hash);
});

test("sixteen can be in the past at once, and the last sixteen runs are kept", async (t) => {
  const daemon = await serve(t);
  const author = await director(daemon, "yard");
  for (let count = 0; count < 20; count++) {
    await author.must("reset");
    await author.must("step");
  }
  const { epoch, branches } = await author.must("timeline");
  assert.deepEqual([branches.length, branches[0].epoch], [16, epoch - 15]);

  const viewers = await Promise.all(branches.map(() => daemon.join("yard", { stream: "none" })));
  await Promise.all(viewers.map((viewer, i) => viewer.must("seek", { tick: 1, epoch: epoch - i })));
  assert.equal((await author.ask("seek", { tick: 1 })).error.code, "limit");
  await viewers[0].close();
  await until(async () => (await author.ask("seek", { tick: 1 })).ok);
});
