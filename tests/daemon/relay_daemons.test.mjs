// Several daemons in one cluster.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { joinWhenUp, startCluster } from "./cluster.mjs";
import { add, documentOf, edit } from "./editing.mjs";
import { greenFile, makeToken, newDataFolder, YARD, yardFile } from "./fixtures.mjs";
import { readMetric, scratchFile, scratchPath, until } from "./support.mjs";

const worldsOf = async (server) =>
  (await (await fetch(`${server.url}/worlds`)).json()).worlds.map(({ name }) => name).sort();

const codeOf = async (asked) => (await asked).error?.code;

/** A copy of the yard in a new folder, under a name that the others have too. */
function twinIn(folder) {
  mkdirSync(scratchPath(folder));
  return scratchFile(`${folder}/twin.json`, YARD);
}

test("any world of several daemons is joined through any relay", async (t) => {
  const cluster = await startCluster(t);
  const early = await cluster.relay();
  assert.deepEqual(await worldsOf(early), []);
  const odd = "Zoë's yard.v2 *";
  await cluster.owner([yardFile(), scratchFile(`${odd}.json`, YARD)]);
  const second = await cluster.owner([greenFile()]);
  const client = await early.join("yard");
  await client.must("possess", { actor: "ann" });

  const refused = await client.ask("join", { world: "yrad" });
  assert.deepEqual([refused.error.code, /'yard'/.test(refused.error.message)], ["not_found", true]);
  await client.must("walk", { actor: "ann", to: [5, 5] });
  assert.equal((await client.must("join", { world: "green" })).scene.name, "green");
  await client.must("inspect", { object: "lamp" });
  const late = await cluster.relay();
  assert.deepEqual((await (await late.join("yard")).push("players")).possessed, []);
  assert.equal((await late.join(odd)).joined.scene.name, odd);

  assert.equal((await client.ask("create_world", { world: "yard" })).error.code, "conflict");
  await client.must("create_world", { world: "new" });
  const newcomer = await late.join("new");
  assert.deepEqual(await worldsOf(second), ["green", "new"]);
  assert.deepEqual(await worldsOf(late), [odd, "green", "new", "yard"]);
  await (await late.join("yard")).must("delete_world", { world: "new" });
  await newcomer.push("deleted");
  assert.equal((await client.ask("join", { world: "new" })).error.code, "not_found");
});

test("a world has one owner, however many daemons claim it at once", async (t) => {
  const cluster = await startCluster(t);
  const relay = await cluster.relay();
  const claim = (folder) => cluster.owner([twinIn(folder)]);
  const claimants = await Promise.all(["one", "two", "three"].map(claim));
  const answers = [];
  for (const daemon of claimants) {
    answers.push(await (await daemon.connect()).ask("join", { world: "twin" }));
  }
  assert.deepEqual(answers.map(({ error }) => error?.code ?? "ok").sort(), [
    "conflict",
    "conflict",
    "ok",
  ]);
  const winner = claimants[answers.findIndex(({ ok }) => ok)];
  for (const daemon of claimants) {
    assert.equal(/owns a world of this name/.test(daemon.stderr), daemon !== winner);
  }
  await edit(await joinWhenUp(relay, "twin"), [add("/about", "Mine")]);
  assert.equal((await documentOf(winner, "twin")).about, "Mine");
  assert.deepEqual(await worldsOf(relay), ["twin"]);
});

test("after an outage of NATS, an owner comes before a copy that started meanwhile", async (t) => {
  const cluster = await startCluster(t);
  const owner = await cluster.owner([twinIn("old")]);
  const relay = await cluster.relay();
  const local = await owner.join("twin");
  await edit(local, [add("/about", "Mine")]);
  await cluster.nats.kill();
  const copy = await cluster.owner([twinIn("new")]);

  // The owner is slow to come back, and the copy is there first.
  process.kill(owner.pid, "SIGSTOP");
  await cluster.nats.start({ forgets: true });
  await until(async () => (await readMetric(relay, "relay_daemons")) > 0).finally(() =>
    process.kill(owner.pid, "SIGCONT"),
  );
  await until(() => /owns a world of this name/.test(copy.stderr + owner.stderr));
  assert.doesNotMatch(owner.stderr, /owns a world of this name/);
  await joinWhenUp(relay, "twin");
  assert.equal((await documentOf(relay, "twin")).about, "Mine");
  await edit(local, [add("/about", "Still mine")]);
});

test("a name is kept while its daemon is away, and is free once its world is deleted", async (t) => {
  const cluster = await startCluster(t);
  const [first, second] = [await cluster.owner([yardFile()]), await cluster.owner([greenFile()])];
  const relay = await cluster.relay();
  const [inYard, onGreen] = [await relay.join("yard"), await relay.join("green")];
  const name = "Zoë's = draft";
  await inYard.must("create_world", { world: name });
  await (await relay.join(name)).close();
  await inYard.must("delete_world", { world: name });
  await until(async () => (await onGreen.ask("create_world", { world: name, copy: "green" })).ok);
  assert.deepEqual(await worldsOf(second), [name, "green"]);

  await first.stop();
  await inYard.push("owner");
  assert.equal(await codeOf(onGreen.ask("create_world", { world: "yard" })), "unavailable");
});

test("a daemon does not condemn the token of one that a new relay has never seen", async (t) => {
  const cluster = await startCluster(t);
  const data = newDataFolder();
  const token = makeToken(data, "author");
  await cluster.owner([greenFile(), "--auth"]);
  const client = await (await cluster.relay()).connect();
  assert.equal(await codeOf(client.ask("join", { world: "yard" })), "unauthorized");
  assert.equal(await codeOf(client.ask("join", { world: "green", token })), "unauthorized");
  assert.equal(await codeOf(client.ask("join", { world: "yard", token })), "not_found");
  await cluster.owner([yardFile(), "--auth", "--data", data]);
  await until(async () => (await client.ask("join", { world: "yard", token })).ok);
});
