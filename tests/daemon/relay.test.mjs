// A relay gives what the world's own daemon gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ownerStates, startCluster, startLossyLink } from "./cluster.mjs";
import { add, documentOf, edit, replace } from "./editing.mjs";
import { field, MARKET, rewind, YARD } from "./fixtures.mjs";
import { importClientModule, readMetric, scratchFile, until } from "./support.mjs";
import { download, save } from "./taking.mjs";

const { FrameDecoder } = await importClientModule("frame");

const isKeyframe = (message) => (message[1] & 1) === 1;

/** The last whole frame that a client has, whichever its stream is. */
function lastFrame(client, actorCount = client.joined.scene.actor_count) {
  if (client.binaries.length === 0) {
    return client.pushes("frame").at(-1);
  }
  const decoder = new FrameDecoder(actorCount);
  for (const message of client.binaries) {
    decoder.apply(message);
  }
  const { tick, x, y, heading, clip } = decoder;
  const ids = Array.from(decoder.ids.subarray(0, decoder.count));
  return { tick, actors: ids.map((id) => [id, x[id], y[id], heading[id], clip[id]]) };
}

test("a story in lockstep looks the same through a relay, in either encoding", async (t) => {
  const cluster = await startCluster(t);
  const [owner, relay] = [await cluster.owner([MARKET]), await cluster.relay()];
  const director = await relay.join("market", { trace: "all" });
  const epoch = await rewind(director);
  const near = await owner.join("market", { trace: "all" });
  const far = await relay.join("market", { trace: "all" });
  const same = ({ scene, arcs, area, rate, cell_m, rev }) => [scene, arcs, area, rate, cell_m, rev];
  assert.deepEqual(same(far.joined), same(near.joined));
  assert.equal(far.joined.status.viewers, 3);
  assert.deepEqual([far.joined.relayed, near.joined.relayed], [true, undefined]);
  const packed = [
    await owner.join("market", { stream: "packed", rate: 5 }),
    await relay.join("market", { stream: "packed", rate: 5 }),
  ];

  await director.must("play_arc", { arc: "thief_caught" });
  for (const ticks of [1, 1, 7, 200, 1]) {
    const { tick } = await director.must("step", { ticks });
    const frame = lastFrame(director);
    assert.deepEqual([frame.epoch, frame.tick], [epoch, tick]);
    assert.deepEqual(frame, await near.push("frame", (push) => push.tick === tick));
    await until(() => packed.every((client) => lastFrame(client)?.tick === tick));
    assert.deepEqual(lastFrame(packed[1]), lastFrame(packed[0]));
  }
  await far.push("frame", (push) => push.tick === 210);
  assert.ok(near.records.length > 100);
  assert.deepEqual(far.records, near.records);
  assert.deepEqual(far.pushes("arcs").at(-1), near.pushes("arcs").at(-1));
});

test("a relay subscribes to just the cells that its clients watch", async (t) => {
  const cluster = await startCluster(t);
  const owner = await cluster.owner([scratchFile("field.json", field(600, 64))]);
  const relay = await cluster.relay();
  const subscribed = async () => {
    const { connections } = await (await fetch(`${cluster.nats.monitor}/connz?subs=1`)).json();
    const subjects = connections.flatMap((connection) => connection.subscriptions_list ?? []);
    const cells = subjects.filter((subject) => subject.startsWith("walkon.cell."));
    return String(cells.map((subject) => Number(subject.split(".").at(-1))).sort((a, b) => a - b));
  };
  const near = await owner.join("field", { area: [0, 0, 32, 16] });
  await near.must("pause");
  const far = await relay.join("field", { area: [0, 0, 32, 16] });
  const other = await relay.join("field", { area: [16, 0, 32, 32], stream: "packed" });
  await until(async () => (await subscribed()) === "0,1,5");
  await until(() => lastFrame(far) && lastFrame(far).tick === lastFrame(near)?.tick);
  assert.deepEqual(lastFrame(far), lastFrame(near));
  assert.equal(
    (await far.push("density")).counts.reduce((sum, count) => sum + count),
    600,
  );

  // The relay answers a `watch` by itself, and the owner hears only of the cells.
  const requestCount = await readMetric(owner, "requests_total");
  const area = [48, 48, 64, 64];
  far.received = [];
  assert.deepEqual((await far.must("watch", { area })).area, area);
  const frame = await far.push("frame");
  assert.equal(await readMetric(owner, "requests_total"), requestCount);
  near.received = [];
  await near.must("watch", { area });
  assert.deepEqual(frame, await near.push("frame"));
  await other.close();
  await until(async () => (await subscribed()) === "15");

  // The past is made by the owner, of the area that the client has by now.
  await far.must("step", { ticks: 3 });
  await far.must("seek", { tick: frame.tick });
  assert.deepEqual(lastFrame(far), frame);
  await until(async () => (await subscribed()) === "");
  await far.must("seek");
  await until(() => lastFrame(far).tick === frame.tick + 3);
  await far.close();
  await until(async () => (await readMetric(owner, 'viewers{world="field"}')) === 1);
});

test("a camera may leave any number of cells while their postcards are on the way", async (t) => {
  const cluster = await startCluster(t);
  await cluster.owner([scratchFile("field.json", field(600, 64))]);
  const viewer = await (await cluster.relay()).join("field", { stream: "packed" });
  // Each turn ends the subscriptions to 15 cells.
  for (let turn = 0; turn < 20; turn++) {
    for (const area of [[0, 0, 16, 16], "all"]) {
      await viewer.must("watch", { area });
      const count = viewer.binaries.length;
      await until(() => viewer.binaries.length > count);
    }
  }
  assert.deepEqual(viewer.pushes("owner"), []);
});

test("edits, large messages and takes cross a relay whole and in order", async (t) => {
  const cluster = await startCluster(t);
  const [owner, relay] = [await cluster.owner(), await cluster.relay()];
  const [author, viewer] = [
    await relay.join("yard"),
    await relay.join("yard", { stream: "packed" }),
  ];
  const asked = [
    author.ask("edit", { key: "a", patch: [add("/objects/more", { type: "local", count: 300 })] }),
    author.ask("watch", { rate: 10 }),
    author.ask("nonsense"),
    author.ask("inspect", { object: "more_300" }),
    author.ask("edit", { key: "b", patch: [replace("/ground/size", [70, 40])] }),
  ];
  assert.deepEqual(
    (await Promise.all(asked)).map(({ ok }) => ok),
    [true, true, false, true, true],
  );
  const order = author.received.flatMap(
    (each) => each.re ?? (each.push === "edit" ? each.key : []),
  );
  assert.deepEqual(order, [1, "a", 2, 3, 4, 5, "b", 6]);
  await viewer.push("scene", (push) => push.rev === 2);
  viewer.received = [];
  await author.must("reset");
  await until(
    () => viewer.binaries.some(isKeyframe) && lastFrame(viewer, 308).actors.length === 308,
  );

  // More than NATS takes in one message, each way.
  const text = `/* ${"long ".repeat(209_000)} */${JSON.stringify(YARD)}`;
  await author.must("upload", { text });
  await edit(author, [add("/about", "é".repeat(1000))]);
  const { text: stored } = await author.must("download");
  assert.ok(stored.startsWith(text.slice(0, 1_000_000)) && stored.includes("é".repeat(1000)));
  assert.deepEqual(await documentOf(relay, "yard"), await documentOf(owner, "yard"));

  const { take } = await save(author, { name: "Wide", arc: "payday", seconds: 60 });
  for (const path of [take, `${take}/tracks.csv`]) {
    assert.deepEqual(await download(relay, "yard", path), await download(owner, "yard", path));
  }
  for (const path of ["worlds/yard/takes/99", "worlds/none"]) {
    assert.equal((await fetch(`${relay.url}/${path}`)).status, 404);
  }
  assert.match(await (await fetch(relay.url)).text(), /<title>Walkon/);
});

test("a relay's stalled reader holds up nobody, and catches up", async (t) => {
  const cluster = await startCluster(t);
  await cluster.owner([scratchFile("field.json", field(3000, 80))]);
  const relay = await cluster.relay();
  const [stalled, reader] = [
    await relay.join("field"),
    await relay.join("field", { stream: "none" }),
  ];
  stalled.socket.pause();
  await until(async () => (await reader.must("step")) && readMetric(relay, "relay_slow_readers"));
  const { tick } = await reader.must("step", { ticks: 2 });
  stalled.socket.resume();
  assert.equal((await stalled.push("frame", (push) => push.tick === tick)).actors.length, 3000);
  assert.ok(stalled.pushes("frame").length < tick);
});

test("a lost cell is mended with a keyframe, and a lost letter by joining again", async (t) => {
  const cluster = await startCluster(t);
  await cluster.owner();
  const link = await startLossyLink(t, cluster.nats);
  const relay = await cluster.relay(["--nats", link.url]);
  const [director, viewer] = [
    await relay.join("yard"),
    await relay.join("yard", { stream: "packed" }),
  ];
  await rewind(director);
  await director.must("step");
  await until(() => lastFrame(viewer)?.tick === 1);
  const seenCount = viewer.binaries.length;
  await director.must("step");
  await Promise.all([link.drop("walkon.cell."), director.must("step")]);
  await until(() => lastFrame(viewer).tick === 3);
  const frames = viewer.binaries
    .slice(seenCount)
    .map((each) => [each.readUInt32BE(10), isKeyframe(each)]);
  assert.deepEqual(frames, [
    [2, false],
    [3, true],
  ]);

  await link.drop("walkon.line.");
  assert.deepEqual(await ownerStates(viewer, 2), ["lost", "back"]);
  await until(() => viewer.binaries.length > seenCount + 2);
  assert.ok(isKeyframe(viewer.binaries.at(-1)));
  assert.equal(lastFrame(viewer).tick, 3);
});
