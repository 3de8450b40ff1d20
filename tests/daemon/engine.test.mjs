// An engine drives a world in lockstep, against the real daemon.
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinWhenUp, startCluster } from "./cluster.mjs";
import { assertConforms, plazaFile, rewind, serve, serveGuarded } from "./fixtures.mjs";
import { importClientModule, scratchFile, walkon } from "./support.mjs";
import { assertRowsAgree, linesOf, rowsAt, rowsOf, runFor, Take } from "./taking.mjs";

const { FrameDecoder } = await importClientModule("frame");
const { objectsById } = await importClientModule("scene");

const TICKS = 40;
const HERO = "visitor_1";
const heroX = (tick) => 5 + tick / 10;

/** What the engine sends before that tick. */
function requestsFor(tick) {
  const cues = {
    1: [
      { op: "spawn", from: "visitor", at: [5, 6] },
      { op: "possess", actor: HERO },
    ],
    5: [{ op: "command", event: "Wave", cast: { who: "ann" } }],
    15: [{ op: "remove", actor: "extra_1" }],
    20: [{ op: "stimulus", event: "Shoot", by: HERO, target: "extra_2" }],
    30: [{ op: "spawn", actor: "extra_1", at: [25, 15] }],
  };
  const drive = { op: "drive", actor: HERO, at: [heroX(tick), 6], velocity: [2, 0] };
  return [...(cues[tick] ?? []), tick > 35 ? { ...drive, clip: "limp" } : drive];
}

const ticks = Array.from({ length: TICKS }, (_, index) => index + 1);
const hashOf = async (client) => (await client.must("status", { hash: true })).hash;

/** Sends everything without waiting, and returns the last hash. */
async function perform(client) {
  await rewind(client);
  const requests = ticks.flatMap((tick) => [...requestsFor(tick), { op: "step" }]);
  await Promise.all(requests.map(({ op, ...fields }) => client.must(op, fields)));
  return hashOf(client);
}

/** For each reply to `step`, what `read` made of the last frame before it. */
function framesAtSteps(client, read) {
  let frame;
  return client.received.flatMap((message) => {
    frame = read(message) ?? frame;
    return client.sent[message.re - 1]?.op === "step" ? [frame] : [];
  });
}

const jsonFrames = (client) =>
  framesAtSteps(client, (message) => (message.push === "frame" ? message : undefined));
const named = (frame, name) => frame.actors.find((actor) => actor.name === name);

test("a step's frame comes before its reply, and shows all that was sent before it", async (t) => {
  const daemon = await serve(t, [plazaFile()]);
  const engine = await daemon.join("plaza", { rate: 1 });
  await perform(engine);
  const frames = jsonFrames(engine);
  assert.deepEqual(
    frames.map((frame) => {
      const { x, y, vx, vy, clip } = named(frame, HERO);
      return [frame.tick, x, y, vx, vy, clip, frame.actors.length];
    }),
    ticks.map((tick) => {
      const count = tick >= 15 && tick < 30 ? 5 : 6;
      return [tick, heroX(tick), 6, 2, 0, tick > 35 ? "limp" : "walk", count];
    }),
  );
  const { clip, phase } = named(frames[14], "ann");
  assert.deepEqual([clip, phase], ["wave", 0.5]);
  assert.equal(named(frames[19], "bob").speech, "Help!");
  assert.ok(engine.records.some(({ kind, object }) => kind === "witness" && object === "bob"));
  assert.deepEqual(engine.pushes("scene"), []);

  const patch = [{ op: "add", path: "/objects/abe", value: { type: "local", at: [1, 1] } }];
  await Promise.all([engine.must("edit", { key: "k", patch }), engine.must("step", { ticks: 3 })]);
  const edited = jsonFrames(engine).at(-1);
  assert.deepEqual([edited.tick, named(edited, "abe").x], [TICKS + 3, 1]);
  assert.equal(named(edited, HERO).clip, "limp");
});

test("an engine gets the same frames and hash through a relay", async (t) => {
  const cluster = await startCluster(t);
  const [owner, relay] = await Promise.all([cluster.owner([plazaFile()]), cluster.relay()]);
  const results = [];
  for (const server of [owner, relay]) {
    const engine = await joinWhenUp(server, "plaza");
    results.push([await perform(engine), jsonFrames(engine).map(({ actors }) => actors)]);
  }
  assert.deepEqual(results[1], results[0]);
});

test("packed frames give the same actors, velocities and phases", async (t) => {
  const daemon = await serve(t, [plazaFile()]);
  const plain = await daemon.join("plaza");
  await perform(plain);
  const expected = jsonFrames(plain);
  await plain.close();

  const packed = await daemon.join("plaza", { stream: "packed" });
  const { scene } = packed.joined;
  await perform(packed);
  const names = objectsById(scene.objects).map(({ name }) => name);
  const decoder = new FrameDecoder(scene.actor_count);
  let phase;
  const frames = framesAtSteps(packed, (message) => {
    if (!Buffer.isBuffer(message) || !decoder.apply(message)) {
      return undefined;
    }
    return Array.from(decoder.ids.subarray(0, decoder.count), (id) => ({
      name: names[id],
      x: decoder.x[id],
      y: decoder.y[id],
    }));
  });
  assert.equal(frames.length, TICKS);
  frames.forEach((actors, index) => {
    assert.deepEqual(
      actors.map(({ name }) => name),
      expected[index].actors.map(({ name }) => name),
    );
    const before = frames[index - 1]?.find(({ name }) => name === "extra_2");
    const now = actors.find(({ name }) => name === "extra_2");
    const exact = named(expected[index], "extra_2");
    if (before && exact.clip === "walk") {
      const [x, y] = [now.x - before.x, now.y - before.y];
      assert.ok(Math.hypot(x * 20 - exact.vx, y * 20 - exact.vy) < 0.3);
      phase = phase === undefined ? exact.phase : phase + Math.hypot(x, y) / 1.3;
      const lag = phase - exact.phase;
      assert.ok(Math.abs(lag - Math.round(lag)) < 0.05, `${lag} at ${index}`);
    }
  });
  assert.ok(phase > 0.5);
});

test("another client, a script, a seek and a replay all land on the same hash", async (t) => {
  const daemon = await serve(t, [plazaFile()]);
  const first = await daemon.join("plaza", { stream: "none" });
  const second = await daemon.join("plaza", { stream: "none" });
  const hash = await perform(first);
  assert.equal(await perform(second), hash);

  await second.must("step");
  await first.must("seek", { tick: TICKS });
  assert.equal(await hashOf(first), hash);
  await second.must("replay", { tick: TICKS });
  const { result } = await second.push("job", ({ state }) => state === "done");
  await second.must("seek", { tick: TICKS }); // the live world has let go of the hero since
  assert.deepEqual([result.refused, await hashOf(second)], [[], hash]);
  await second.must("rename", { path: "/objects/extra", to: "passer" });
  await second.must("rename", { path: "/palette/visitor", to: "guest" });
  const { job } = await second.must("replay", { tick: TICKS });
  const renamed = await second.push("job", (push) => push.job === job && push.state === "done");
  assert.deepEqual(renamed.result.refused, []);
  await daemon.stop(); // or it would write the new names into the file that is read below

  const lines = ticks.flatMap((tick) =>
    requestsFor(tick).map((request) => JSON.stringify({ t: tick / 20, ...request })),
  );
  const flags = ["--script", scratchFile("engine.jsonl", lines.join("\n")), "--seconds", "2"];
  assert.equal(JSON.parse(walkon("run", plazaFile(), ...flags, "--scalar").stdout).hash, hash);

  const run = runFor(plazaFile(), ...flags);
  const take = await Take.open(run.take);
  const rows = rowsOf(run.tracks);
  assertRowsAgree(
    ticks.flatMap((tick) => rowsAt(take, tick)),
    rows,
  );
  assert.equal(rows.filter(({ name }) => name === "extra_1").length, TICKS - 15);
  const records = linesOf(run.trace).map((line) => JSON.parse(line));
  for (const record of records) {
    assertConforms("trace", record);
  }
  assert.deepEqual(
    records.map(({ kind }) => kind).filter((kind) => /spawn|remove|stimulus/.test(kind)),
    ["spawn", "remove", "stimulus", "spawn"],
  );
});

test("an engine's mistakes are refused, with their places", async (t) => {
  const daemon = await serveGuarded(t, [plazaFile()]);
  const player = await daemon.join("plaza", { token: daemon.token("player"), stream: "none" });
  const at = [1, 1];
  for (const [op, fields, code, pointer] of [
    ["drive", { actor: "ann", at }, "impossible"],
    ["drive", { actor: "ann", at, velocity: 3 }, "bad_request", "/velocity"],
    ["stimulus", { event: "Wave", at }, "bad_request", "/event"],
    ["stimulus", { event: "Shoot" }, "bad_request", "/at"],
    ["stimulus", { event: "Shoot", at, heard: 201 }, "bad_request", "/heard"],
    ["stimulus", { event: "Shoot", by: HERO }, "impossible"],
    ["spawn", { from: "ball", at }, "bad_request", "/from"],
    ["spawn", { from: "visiter", at }, "not_found", "/from"],
    ["spawn", { from: "visitor", actor: HERO, at }, "bad_request", "/from"],
    ["spawn", { actor: "ann", at }, "impossible"],
    ["remove", { actor: HERO }, "impossible"],
    ["remove", { actor: "ann" }, "forbidden"],
  ]) {
    const { error } = await player.ask(op, fields);
    assert.deepEqual([error?.code, error?.faults?.[0].pointer], [code, pointer], error?.message);
  }
  const { object } = await player.must("spawn", { from: "visitor", at });
  await player.must("remove", { actor: object });
  assert.equal((await player.must("inspect", { object })).object.absent, true);
});
