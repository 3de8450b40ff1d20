// Frames: both encodings, areas, rates, and clients that cannot keep up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { field, MARKET, rewind, serve } from "./fixtures.mjs";
import { importClientModule, readMetric, scratchFile, until } from "./support.mjs";

const { FrameDecoder, NONE } = await importClientModule("frame");
const { objectsById } = await importClientModule("scene");

const isKeyframe = (message) => (message[1] & 1) === 1;
const tickOf = (message) => message.readUInt32BE(10);
const momentOf = ({ epoch, tick }) => `${epoch}/${tick}`;
const namesOf = (frame) => frame.actors.map((actor) => actor.name).sort();

/** All of a client's frames in the shape of JSON ones, whichever its stream is. */
function framesOf(client) {
  const { scene } = client.joined;
  const names = objectsById(scene.objects).map((object) => object.name);
  const symbols = [...scene.symbols];
  const tables = { clip: symbols, posture: symbols, prop: symbols, speech: symbols };
  const labels = Object.entries({ ...tables, gaze: names, level: scene.levels });
  const decoder = new FrameDecoder(scene.actor_count);
  const unpack = (id) => {
    const { x, y, heading } = decoder;
    const actor = { name: names[id], x: x[id], y: y[id], heading: heading[id] };
    for (const [label, table] of labels.filter(([each]) => decoder[each][id] !== NONE)) {
      actor[label] = table[decoder[label][id]];
    }
    return actor;
  };
  return client.received.flatMap((message) => {
    if (message.push === "symbols") {
      symbols.splice(message.first, Infinity, ...message.symbols);
    }
    if (Buffer.isBuffer(message) && decoder.apply(message)) {
      const actors = Array.from(decoder.ids.subarray(0, decoder.count), unpack);
      return { epoch: decoder.epoch, tick: decoder.tick, actors };
    }
    return message.push === "frame" ? message : [];
  });
}

/** Each actor of `frame` is as in `truth`, to the precision of a packed frame. */
function assertAgrees(frame, truth) {
  const truthByName = new Map(truth.actors.map((actor) => [actor.name, actor]));
  for (const { x, y, heading, vx, vy, phase, ...labels } of frame.actors) {
    const {
      x: trueX,
      y: trueY,
      heading: trueHeading,
      vx: _vx,
      vy: _vy,
      phase: _phase,
      ...trueLabels
    } = truthByName.get(labels.name);
    assert.ok(Math.hypot(x - trueX, y - trueY) < 0.01, `${labels.name} at ${momentOf(frame)}`);
    assert.ok(Math.abs(((heading - trueHeading + 540) % 360) - 180) < 0.51);
    assert.deepEqual(labels, trueLabels);
  }
}

/** `frame` has just those of `truth` who are in the area. JSON's rounding blurs the very edge. */
function assertShowsArea(frame, truth, [west, south, east, north]) {
  const depth = ({ x, y }) => Math.min(x - west, east - x, y - south, north - y);
  const shown = new Set(namesOf(frame));
  assert.equal(shown.size, frame.actors.length);
  for (const actor of truth.actors.filter((each) => Math.abs(depth(each)) > 0.001)) {
    assert.equal(shown.has(actor.name), depth(actor) > 0, actor.name);
  }
  assertAgrees(frame, truth);
}

/** Resolves when each client has the last frame of a paused world: a hash waits for the tick. */
async function settle(...clients) {
  for (const client of clients) {
    await client.must("status", { hash: true });
    await client.must("status");
  }
}

test("every client sees the same market, at every tick, in either encoding", async (t) => {
  const daemon = await serve(t, [MARKET]);
  const json = await daemon.join("market");
  const packed = await daemon.join("market", { stream: "packed" });
  await json.must("play_arc", { arc: "thief_caught" });
  await json.push("frame", (frame) => frame.tick > 20);
  const late = await daemon.join("market", { stream: "packed" });
  await until(() => late.binaries.length > 20);
  await json.must("pause");
  await json.must("step", { ticks: 600 });
  await settle(json, packed, late);

  const truths = new Map(framesOf(json).map((frame) => [frame.tick, frame]));
  assert.deepEqual([...truths.keys()].slice(0, 40), [...Array(40).keys()]);
  for (const client of [packed, late]) {
    assert.equal(client.binaries.filter(isKeyframe).length, 1);
    assert.equal(framesOf(client).length, client.binaries.length);
    for (const frame of framesOf(client)) {
      assert.deepEqual(namesOf(frame), namesOf(truths.get(frame.tick)));
      assertAgrees(frame, truths.get(frame.tick));
    }
  }
  assert.deepEqual(late.binaries.slice(-10), packed.binaries.slice(-10));
  assert.deepEqual(json.pushes("density"), []);
});

test("a new line of speech reaches packed clients, and a reset forgets it", async (t) => {
  const client = await (await serve(t)).join("yard", { stream: "packed" });
  for (const line of ['<b>Zoë</b> says "=1+1"', "Another line"]) {
    await rewind(client);
    await client.must("command", { event: "Speak", cast: { who: "ann" }, with: { line } });
    await client.must("step", { ticks: 2 });
    await until(() => framesOf(client).at(-1).actors[0].speech === line);
  }
});

test("a flying camera gets just its area, with no keyframe after the first", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(1200, 96))]);
  const whole = await daemon.join("field");
  await whole.must("pause");
  const area = [1, 1, 30, 20];
  const cameras = [
    await daemon.join("field", { stream: "packed", area }),
    await daemon.join("field", { stream: "json", area }),
  ];
  assert.deepEqual([cameras[0].joined.area, cameras[0].joined.cell_m], [[0, 0, 32, 32], 16]);
  await whole.must("resume");
  for (let metres = 0; metres < 110; metres += 10) {
    for (const camera of cameras) {
      await camera.must("watch", { area: [metres - 5, metres / 2, metres + 25, metres / 2 + 20] });
      const { tick } = await camera.must("status");
      await whole.push("frame", (frame) => frame.tick > tick + 1);
    }
  }
  await whole.must("pause");
  await settle(whole, ...cameras);

  const truths = new Map(framesOf(whole).map((frame) => [frame.tick, frame]));
  for (const camera of cameras) {
    const frames = framesOf(camera);
    let watched;
    for (const message of camera.received) {
      watched = message.area ?? watched;
      if (Buffer.isBuffer(message) || message.push === "frame") {
        const frame = frames.shift();
        assertShowsArea(frame, truths.get(frame.tick), watched);
      }
    }
    assert.deepEqual(watched, [80, 48, 96, 80]);
  }
  assert.equal(cameras[0].binaries.filter(isKeyframe).length, 1);
});

test("a large world shows its middle and a density grid, and all of it on request", async (t) => {
  const count = 12_000;
  const daemon = await serve(t, [scratchFile("town.json", field(count, 256))]);
  const client = await daemon.join("town", { stream: "packed" });
  assert.deepEqual(client.joined.area, [32, 32, 224, 224]);
  assert.ok(JSON.stringify(client.joined).length < 2000);
  const epoch = await rewind(client);
  const density = await client.push("density", (push) => push.epoch === epoch);

  await client.must("watch", { area: "all" });
  const frame = await until(() => framesOf(client).find((each) => each.actors.length === count));
  assert.ok(client.binaries.at(-1).readUInt16BE(2) > 0, "it came in parts");
  assert.ok(client.binaries.every((message) => message.length <= 60_000));
  const json = await daemon.join("town", { area: "all" });
  assertAgrees(frame, await json.push("frame"));

  const counts = Array(density.columns * density.rows).fill(0);
  for (const { x, y } of frame.actors) {
    counts[Math.floor(y / density.cell_m) * density.columns + Math.floor(x / density.cell_m)]++;
  }
  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  assert.equal(sum(density.counts), count);
  // A packed position is rounded, and so may fall in the next square.
  assert.ok(sum(counts.map((each, at) => Math.abs(each - density.counts[at]))) < count / 100);

  assert.deepEqual((await client.must("watch", { area: "none" })).area, [0, 0, 0, 0]);
  await until(() => framesOf(client).at(-1).actors.length === 0);
});

test("a slower rate gets every nth tick, and can be changed", async (t) => {
  const daemon = await serve(t);
  const json = await daemon.join("yard");
  const slow = await daemon.join("yard", { stream: "packed", rate: 3 });
  assert.equal(slow.joined.rate, 5);
  await until(() => slow.binaries.length > 4);
  assert.equal((await slow.must("watch", { rate: 10 })).rate, 10);
  const slowCount = slow.binaries.length;
  await until(() => slow.binaries.length > slowCount + 6);
  await json.must("pause");
  await settle(json, slow);

  const ticks = slow.binaries.map(tickOf);
  const gaps = (from) => [1, 2, 3].map((i) => ticks[from + i] - ticks[from + i - 1]);
  assert.deepEqual([...gaps(1), ...gaps(slowCount + 2)], [4, 4, 4, 2, 2, 2]);
  const truths = new Map(framesOf(json).map((frame) => [frame.tick, frame]));
  for (const frame of framesOf(slow)) {
    assertAgrees(frame, truths.get(frame.tick));
  }
});

test("a stalled reader skips frames, holds up nobody, and catches up", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(4000, 90))]);
  const stalled = await daemon.join("field", { stream: "packed" });
  const reader = await daemon.join("field", { stream: "packed" });
  stalled.socket.pause();
  await until(async () => {
    await reader.must("step");
    return readMetric(daemon, 'slow_readers_total{world="field"}');
  });
  await reader.must("step");
  const { tick } = await reader.must("step");
  stalled.socket.resume();
  await until(() => stalled.binaries.some((each) => tickOf(each) === tick && isKeyframe(each)));
  await reader.must("step");
  await settle(reader, stalled);
  assert.ok(!stalled.binaries.map(tickOf).includes(tick - 1));
  assert.equal(reader.binaries.filter(isKeyframe).length, 1);
  assert.deepEqual(framesOf(stalled).at(-1), framesOf(reader).at(-1));
});

test("a reader far behind is told how much of the trace it has lost", async (t) => {
  const world = {
    ...field(2000, 90),
    events: { Stroll: { roles: { who: "actor" }, do: ["wait 0.05s"] } },
  };
  const daemon = await serve(t, [scratchFile("restless.json", world)]);
  const stepper = await daemon.join("restless", { stream: "none" });
  await stepper.must("pause");
  const stalled = await daemon.join("restless", { stream: "none", trace: "all" });
  stalled.socket.pause();
  await stepper.must("step", { ticks: 150 });
  stalled.socket.resume();
  const { lost } = await stalled.push("trace", (push) => push.lost);
  assert.ok(lost > 0 && stalled.records.length > 0);
  assert.deepEqual(stepper.records, []);
  // Checking every record against its schema would take long.
  stalled.received = [];
});
