// Relays, owners and NATS itself die and come back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinWhenUp, ownerStates, startCluster } from "./cluster.mjs";
import { add, documentOf, edit } from "./editing.mjs";
import { field, newDataFolder, YARD } from "./fixtures.mjs";
import { readMetric, scratchFile, until } from "./support.mjs";

const LOGBOOK = "/objects/ann/look/log";

/** Appends numbers to a list, and sends each again under its key until it is acknowledged. */
function startScribe(currentRelay) {
  const scribe = { count: 0 };
  let [client, isStopping] = [undefined, false];
  const attempt = async () => {
    try {
      client ??= await joinWhenUp(currentRelay(), "ledger", { stream: "none" });
      const patch = [add(`${LOGBOOK}/-`, scribe.count)];
      return await client.ask("edit", { key: `entry ${scribe.count}`, patch });
    } catch {
      client = undefined; // its relay has died
      return { error: { code: "unavailable" } };
    }
  };
  const work = async () => {
    while (!isStopping) {
      await until(async () => {
        const { ok, error } = await attempt();
        assert.ok(ok || error.code === "unavailable", error?.message);
        return ok;
      });
      scribe.count++;
    }
  };
  const working = work();
  scribe.progress = () => {
    const goal = scribe.count + 5;
    return Promise.race([working, until(() => scribe.count >= goal)]);
  };
  scribe.stop = () => {
    isStopping = true;
    return working;
  };
  return scribe;
}

test("no acknowledged edit is lost or doubled when each part is killed in turn", async (t) => {
  const cluster = await startCluster(t);
  const world = structuredClone(YARD);
  world.objects.ann.look = { log: [] };
  const args = [scratchFile("ledger.json", world), "--data", newDataFolder()];
  let owner = await cluster.owner(args, { isKilled: true });
  let relay = await cluster.relay([], { isKilled: true });
  const steady = await cluster.relay();
  const viewer = await steady.join("ledger");
  const scribe = startScribe(() => relay);
  await scribe.progress();

  await relay.stop("SIGKILL");
  relay = await cluster.relay();
  await scribe.progress();
  assert.deepEqual(viewer.pushes("owner"), []);

  await owner.stop("SIGKILL");
  await ownerStates(viewer, 1);
  owner = await cluster.owner(args);
  await scribe.progress();
  await ownerStates(viewer, 2);

  for (const forgets of [false, true]) {
    const count = viewer.pushes("owner").length;
    await cluster.nats.kill();
    await ownerStates(viewer, count + 1);
    await cluster.nats.start({ forgets });
    await scribe.progress();
    await ownerStates(viewer, count + 2);
  }
  await scribe.stop();
  assert.deepEqual(await ownerStates(viewer, 6), ["lost", "back", "lost", "back", "lost", "back"]);
  const { log } = (await documentOf(owner, "ledger")).objects.ann.look;
  assert.deepEqual(log, [...Array(scribe.count).keys()]);
  assert.equal((await viewer.must("document")).rev, scribe.count);
  // The killed relay's client is not counted for ever.
  await until(async () => (await readMetric(owner, 'viewers{world="ledger"}')) === 2);
});

test("a client is told of a lost owner, and is then brought up to date as it was", async (t) => {
  const cluster = await startCluster(t);
  const args = [scratchFile("field.json", field(600, 64)), "--data", newDataFolder()];
  const [owner, relay] = [await cluster.owner(args), await cluster.relay()];
  const client = await relay.join("field", { name: "Ann", author: "ann" });
  await client.must("watch", { area: [0, 0, 16, 16], rate: 10 });
  await edit(client, [add("/about", "Before")]);
  const endless = client.ask("step", { ticks: 72_000 });
  await client.push("status", (push) => push.paused);

  assert.equal(await owner.stop(), 0);
  assert.equal((await endless).error.code, "unavailable");
  assert.match((await client.push("owner")).why, /daemon is out of reach/);
  assert.equal((await client.ask("status")).error.code, "unavailable");
  assert.equal((await client.ask("join", { world: "field" })).error.code, "unavailable");
  assert.equal((await fetch(`${relay.url}/worlds/field`)).status, 503);
  assert.equal((await fetch(`${relay.url}/healthz`)).status, 200);

  const heardCount = client.received.length;
  const heir = await cluster.owner(args);
  const since = () => client.received.slice(heardCount);
  const frame = await until(() => since().find(({ push }) => push === "frame"));
  assert.deepEqual([since()[0].state, since()[0].rev], ["back", 1]);
  const before = since()
    .slice(0, since().indexOf(frame))
    .map(({ push }) => push);
  for (const kind of ["scene", "status", "arcs", "behind"]) {
    assert.ok(before.includes(kind), kind);
  }
  assert.ok(frame.actors.length > 0 && frame.actors.every(({ x, y }) => x <= 16 && y <= 16));
  assert.equal((await client.must("watch")).rate, 10);
  assert.equal((await client.must("undo")).of, 1);
  assert.match(heir.stderr, /'Ann': joined field/);
});

test("the owner's own clients never notice that NATS is away", async (t) => {
  const cluster = await startCluster(t);
  await cluster.nats.kill();
  const owner = await cluster.owner([scratchFile("crowd.json", field(3000, 80))]);
  const relay = await cluster.relay();
  const local = await owner.join("crowd", { stream: "packed" });
  const goesOn = async (about) => {
    await edit(local, [add("/about", about)]);
    const { tick } = await local.must("step", { ticks: 10 });
    assert.equal(local.binaries.at(-1).readUInt32BE(10), tick);
  };
  await goesOn("Before NATS has started");
  assert.match(
    (await (await relay.connect()).ask("join", { world: "crowd" })).error.message,
    /NATS/,
  );
  assert.equal(await readMetric(relay, "nats_connected"), 0);

  await cluster.nats.start();
  const far = await joinWhenUp(relay, "crowd", { stream: "packed" });
  await until(() => far.binaries.length > 0);
  // More than the kernel holds for a server that has stopped reading.
  process.kill(cluster.nats.pid, "SIGSTOP");
  for (let step = 0; step < 100; step++) {
    await local.must("step");
  }
  await goesOn("While it hangs");
  await cluster.nats.kill();
  await ownerStates(far, 1);
  await goesOn("While it is dead");
  await cluster.nats.start();
  assert.deepEqual(await ownerStates(far, 2), ["lost", "back"]);
  await goesOn("Once it is back");
  assert.deepEqual([local.pushes("owner"), local.closeCode], [[], undefined]);
});
