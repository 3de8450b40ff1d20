// Clients of relays who do anything in any order, while NATS comes and goes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { joinWhenUp, startCluster } from "./cluster.mjs";
import { dice, SEED } from "./dice.mjs";
import { add, replace } from "./editing.mjs";
import { greenFile, yardFile } from "./fixtures.mjs";
import { readMetric, until } from "./support.mjs";

const CLIENT_COUNT = 6;
const BURSTS_EACH = Number(process.env.WALKON_BURSTS ?? 30);

function inventRequest(roll, key) {
  const pick = (...choices) => choices[roll(choices.length)];
  const [x, y] = [roll(60), roll(20)];
  const world = pick("yard", "yard", "green", "green", "extra");
  const stream = pick("json", "packed", "none");
  return pick(
    ["join", { world, stream, scene: !roll(2), trace: pick("story", "all", "none") }],
    ["join", { world: pick("yard", "green"), area: [x, y, x + 9, y + 9], stream }],
    ["watch", { area: pick("all", "none", [x, y, x + roll(30), y + 5]), rate: 1 + roll(20) }],
    ["watch", { area: [x, y, x + 20, y + 20] }],
    ["edit", { key, patch: [add("/objects/mob", { type: "actor", count: 1 + roll(150) })] }],
    ["edit", { key, patch: [replace("/ground/size", [60 + roll(20), 20 + roll(30)])] }],
    ["seek", pick({}, { tick: roll(20) }, { tick: 0, play: true })],
    ["step", { ticks: 1 + roll(3) }],
    [pick("possess", "release"), { actor: "ann" }],
    [pick("resume", "pause", "reset", "replay", "status", "presence", "document", "nonsense"), {}],
    pick(["sign_in", {}], ["branch", { tick: 1 }], ["status", { hash: true }]),
    [pick("create_world", "delete_world"), { world: "extra" }],
  );
}

async function misbehave(relay, seed, onBurst) {
  const roll = dice(seed);
  let client = await joinWhenUp(relay, "yard");
  for (let burst = 0; burst < BURSTS_EACH; burst++) {
    const asked = Array.from({ length: 1 + roll(4) }, (_, index) =>
      client.ask(...inventRequest(roll, `${seed} ${burst} ${index}`)),
    );
    if (roll(10) === 0) {
      client.socket.terminate();
      await Promise.allSettled(asked);
      client = await joinWhenUp(relay, "green");
    } else {
      await Promise.all(asked);
      const answered = client.received.flatMap((message) => message.re ?? []);
      assert.deepEqual(
        answered,
        client.sent.map(({ id }) => id),
      );
    }
    await onBurst();
  }
  await client.close();
}

test(`every request gets its one reply in order, and nobody is left behind (seed ${SEED})`, async (t) => {
  const cluster = await startCluster(t);
  const owners = {
    yard: await cluster.owner([yardFile()]),
    green: await cluster.owner([greenFile()]),
  };
  const relays = [await cluster.relay(), await cluster.relay()];
  let burstCount = 0;
  const onBurst = async () => {
    if (++burstCount % 100 === 0) {
      await cluster.nats.kill();
      await cluster.nats.start();
    }
  };
  await Promise.all(
    Array.from({ length: CLIENT_COUNT }, (_, index) =>
      misbehave(relays[index % 2], SEED * 1000 + index, onBurst),
    ),
  );
  for (const [world, owner] of Object.entries(owners)) {
    await until(async () => (await readMetric(owner, `viewers{world="${world}"}`)) === 0);
  }
  for (const relay of relays) {
    await until(async () => (await readMetric(relay, "relay_cells")) === 0);
  }
  for (const { stderr } of [...relays, ...Object.values(owners)]) {
    assert.doesNotMatch(stderr, /makes no sense/);
  }
});
