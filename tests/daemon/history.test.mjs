// Undo, history, versions, and the stored worlds.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { add, documentOf, edit, remove, replace } from "./editing.mjs";
import { newDataFolder, serve, YARD, yardFile } from "./fixtures.mjs";
import { freshEnvironment, until, walkon } from "./support.mjs";

const QUIET = { stream: "none" };
const codeOf = async (reply) => (await reply).error?.code;
const namesOf = async (daemon) =>
  (await (await fetch(`${daemon.url}/worlds`)).json()).worlds.map(({ name }) => name);

test("undo and redo take back only one's own work, over a reconnect too", async (t) => {
  const daemon = await serve(t);
  const first = await daemon.join("yard", { ...QUIET, author: "ann" });
  const bob = await daemon.join("yard", QUIET);
  const steps = async () => (await documentOf(daemon, "yard")).events.Earn.do;
  await edit(first, add("/events/Earn/do/1", "wait 2s"));
  await edit(first, replace("/events/Earn/do/1", "wait 3s"));
  await edit(bob, add("/events/Earn/do/0", "wait 9s"));

  const ann = await daemon.join("yard", { ...QUIET, author: "ann" });
  assert.equal((await ann.must("undo", { key: "u" })).of, 2);
  assert.equal((await ann.must("undo", { key: "u" })).rev, 4);
  assert.equal((await ann.must("undo")).of, 1);
  assert.deepEqual(await steps(), ["wait 9s", "wait 1s"]);
  assert.equal(await codeOf(ann.ask("undo")), "impossible");
  await ann.must("redo");
  assert.deepEqual(await steps(), ["wait 9s", "wait 1s", "wait 2s"]);
  await edit(ann, replace("/seed", 8));
  assert.equal(await codeOf(ann.ask("redo")), "impossible");
});

test("an undo that would lose another's work is refused, and the next goes past it", async (t) => {
  const daemon = await serve(t);
  const ann = await daemon.join("yard", QUIET);
  const bob = await daemon.join("yard", QUIET);
  await edit(ann, replace("/seed", 8));
  await edit(ann, add("/objects/cy", { type: "actor" }));
  await edit(ann, add("/objects/di", { type: "principal" }));
  await edit(bob, add("/objects/cy/at", [5, 5]));
  await edit(bob, replace("/arcs/spree/steps/spend/cast/who", "di"));
  assert.equal(await codeOf(ann.ask("undo")), "invalid");
  assert.equal(await codeOf(ann.ask("undo")), "conflict");
  assert.equal((await ann.must("undo")).of, 1);
  const { seed, objects } = await documentOf(daemon, "yard");
  assert.deepEqual([seed, objects.cy.at, "di" in objects], [YARD.seed, [5, 5], true]);
});

test("an undo goes by who wrote last, whatever the values", async (t) => {
  const daemon = await serve(t);
  const ann = await daemon.join("yard", QUIET);
  const bob = await daemon.join("yard", QUIET);
  const cy = add("/objects/cy", { type: "actor" });
  const step = (index, text) => add(`/events/Earn/do/${index}`, text);
  for (const [hers, ...his] of [
    [cy, cy],
    [remove(cy.path), add(cy.path, { type: "actor", at: [5, 5] })],
    [replace("/seed", 8), replace("/seed", 9), replace("/seed", 8)],
    [step(1, "wait 2s"), step(0, "wait 3s"), replace("/events/Earn/do/2", "wait 2s")],
  ]) {
    await edit(ann, hers);
    for (const patch of his) {
      await edit(bob, patch);
    }
    assert.equal(await codeOf(ann.ask("undo")), "conflict", hers.path);
  }
  await edit(ann, add("/objects/di", { type: "actor" }));
  await bob.must("rename", { path: "/objects/di", to: "dee" });
  assert.equal(await codeOf(ann.ask("undo")), "conflict");

  const rev = await edit(ann, replace("/seed", 1));
  await edit(bob, replace("/seed", 2));
  await bob.must("undo");
  assert.equal((await ann.must("undo")).of, rev);
});

test("history and named versions outlast the daemon, and any revision can be restored", async (t) => {
  const args = [yardFile(), "--data", newDataFolder()];
  const first = await serve(t, args);
  const ann = await first.join("yard", { ...QUIET, name: "Ann" });
  await edit(ann, remove("/arcs"));
  await ann.must("save_version", { version: "No stories" });
  await edit(ann, replace("/title", "Later"));
  await first.stop();

  const daemon = await serve(t, args);
  const bob = await daemon.join("yard", { ...QUIET, name: "Bob" });
  const [version] = (await bob.must("versions")).versions;
  assert.deepEqual(version, { ...version, name: "No stories", rev: 1, author: "Ann" });
  assert.equal(await codeOf(bob.ask("save_version", { version: "No stories" })), "conflict");
  await bob.must("restore", { version: "No stories" });
  assert.equal((await documentOf(daemon, "yard")).title, YARD.title);
  await bob.must("restore", { rev: 0 });
  assert.deepEqual(await documentOf(daemon, "yard"), YARD);
  assert.equal(JSON.parse((await bob.must("download", { rev: 2 })).text).title, "Later");

  const { edits } = await bob.must("history", { before: 4, count: 2 });
  assert.deepEqual(
    edits.map(({ rev, author, kind, of }) => [rev, author, kind, of]),
    [
      [3, "Bob", "restore", 1],
      [2, "Ann", "edit", undefined],
    ],
  );
  assert.ok(edits[0].time >= edits[1].time);
  await bob.must("delete_version", { version: "No stories" });
  assert.equal(await codeOf(bob.ask("restore", { version: "No stories" })), "not_found");
});

test("worlds are created, copied, uploaded and deleted, and stay so", async (t) => {
  const data = ["--data", newDataFolder()];
  const first = await serve(t, [yardFile(), ...data]);
  const client = await first.connect();
  const text = `// Mine\n${JSON.stringify(YARD)}`;
  await client.must("create_world", { world: "Zoë's" });
  await client.must("create_world", { world: "sent", text });
  await client.must("join", { world: "sent", ...QUIET });
  await edit(client, replace("/seed", 4));
  await client.must("create_world", { world: "twin", copy: "sent" });
  const create = (fields) => codeOf(client.ask("create_world", fields));
  assert.equal(await create({ world: "yard" }), "conflict");
  assert.equal(await create({ world: "a/b" }), "bad_request");
  assert.equal(await create({ world: "bad", text: "{}" }), "invalid");
  assert.equal(await create({ world: "bad", copy: "none" }), "not_found");
  assert.equal(await codeOf(client.ask("delete_world", { world: "yard" })), "impossible");

  const viewer = await first.join("sent");
  await client.must("delete_world", { world: "sent" });
  await viewer.push("deleted");
  assert.equal(await codeOf(viewer.ask("status")), "not_found");
  assert.equal(await codeOf(viewer.ask("undo")), "not_found");
  await client.must("create_world", { world: "sent" });
  assert.equal((await viewer.must("join", { world: "sent" })).rev, 0);
  await client.must("delete_world", { world: "sent" });
  await first.stop();

  const second = await serve(t, [yardFile(), ...data]);
  assert.deepEqual(await namesOf(second), ["yard", "Zoë's", "twin"]);
  const twin = await second.join("twin", QUIET);
  assert.equal((await twin.must("download")).text, text.replace('"seed":3', '"seed":4'));
});

test("with no file, the examples are copies that keep their edits", async (t) => {
  const data = ["--data", newDataFolder()];
  const first = await serve(t, data);
  await edit(await first.join("market", QUIET), replace("/title", "My market"));
  const names = await namesOf(first);
  await first.stop();
  const second = await serve(t, data);
  assert.deepEqual(await namesOf(second), names);
  assert.equal((await documentOf(second, "market")).title, "My market");
});

test("over a thousand revisions come back after a kill, and catching up gives the whole", async (t) => {
  const data = ["--data", newDataFolder()];
  const first = await serve(t, data, { isKilled: true });
  const client = await first.connect();
  await client.must("create_world", { world: "long", text: JSON.stringify(YARD) });
  await client.must("join", { world: "long", ...QUIET });
  const ids = Array.from({ length: 1100 }, (_, i) => i + 1);
  await Promise.all(ids.map((i) => edit(client, replace("/title", `${i}`))));
  await first.stop("SIGKILL");
  const again = await (await serve(t, data)).join("long", QUIET);
  const { rev, document } = await again.must("document", { since: 0 });
  assert.deepEqual([rev, document.title], [1100, "1100"]);
});

test("a backup that is made while the daemon runs can be served", async (t) => {
  const [data, copy] = [newDataFolder(), newDataFolder()];
  assert.match(walkon("backup", copy, "--data", data).stderr, /holds no database/);
  mkdirSync(copy);
  writeFileSync(join(copy, "walkon.db.unfinished"), "what a backup that was killed has left");
  const client = await (await serve(t, [yardFile(), "--data", data])).join("yard", QUIET);
  await edit(client, replace("/title", "Kept"));
  assert.equal(walkon("backup", copy, "--data", data).status, 0);
  assert.deepEqual(readdirSync(copy), ["walkon.db"]);
  await edit(client, replace("/title", "Too late"));
  assert.match(walkon("backup", copy, "--data", data).stderr, /holds a database already/);
  const restored = await serve(t, ["--data", copy]);
  assert.equal((await documentOf(restored, "yard")).title, "Kept");
});

test("a second daemon that was given no folder takes a spare one, and says so", async (t) => {
  const env = freshEnvironment();
  await serve(t, [yardFile()], { env });
  const second = await serve(t, [], { env });
  await until(() => /is in use, so .*spare-1/.test(second.stderr));
});
