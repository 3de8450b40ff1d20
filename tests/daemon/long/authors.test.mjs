// Many edits, through kills and lost connections, and past a stalled reader.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dice, SEED } from "../dice.mjs";
import { add, applyRevision, documentOf, edit, remove, replace } from "../editing.mjs";
import { makeToken, newDataFolder, serve, YARD } from "../fixtures.mjs";
import { Client, scratchFile, startDaemon } from "../support.mjs";
import { Author } from "./author.mjs";

const AUTHOR_COUNT = 20;
const EDITS_EACH = 500;
const KILL_COUNT = 12;
const HANG_UP_ONE_IN = 100;

/** Each steps its author's counter under a guard, so one that was lost or repeated fails the next. */
function inventEdits(name, roll) {
  const counter = `/objects/ann/look/${name}`;
  let hasGuest = false;
  const deeds = [
    () => [replace("/objects/bob/at", [1 + roll(18), 1 + roll(10)])],
    (key) => [add("/objects/ann/look/latest/-", key), remove("/objects/ann/look/latest/0")],
    () => {
      hasGuest = !hasGuest;
      return [hasGuest ? add(`/objects/${name}`, { type: "local" }) : remove(`/objects/${name}`)];
    },
  ];
  return Array.from({ length: EDITS_EACH }, (_, count) => {
    const key = `${name} ${count}`;
    const step = [{ op: "test", path: counter, value: count }, replace(counter, count + 1)];
    const patch = [...step, ...deeds[roll(deeds.length)](key)];
    return { key, patch, hangsUp: roll(HANG_UP_ONE_IN) === 0 };
  });
}

async function wholeHistory(client) {
  const edits = [];
  for (let before; before !== 1; before = edits.at(-1).rev) {
    edits.push(...(await client.must("history", { before, count: 1000 })).edits);
  }
  return edits.reverse();
}

test(`20 authors make 10,000 edits through hang-ups and kill -9 (seed ${SEED})`, async (t) => {
  const roll = dice(SEED);
  const total = AUTHOR_COUNT * EDITS_EACH;
  const names = Array.from({ length: AUTHOR_COUNT }, (_, index) => `author${index}`);
  const world = structuredClone(YARD);
  world.objects.ann.look = {
    latest: ["a", "b", "c"],
    ...Object.fromEntries(names.map((name) => [name, 0])),
  };
  const [file, data] = [scratchFile("busy.json", world), newDataFolder()];
  const entry = { world: "busy", token: makeToken(data, "author"), stream: "none", scene: false };
  const authors = names.map((name) => new Author({ ...entry, name }, inventEdits(name, roll)));
  const stretch = Math.floor(total / (KILL_COUNT + 1));
  const killsAt = Array.from({ length: KILL_COUNT }, (_, i) => 1 + i * stretch + roll(stretch));

  const start = () => startDaemon([file, "--auth", "--data", data]);
  const restart = async (daemon) => {
    assert.equal(await daemon.stop("SIGKILL"), null, daemon.stderr);
    assert.equal(JSON.parse(readFileSync(file, "utf8")).walkon, 1);
    return start();
  };
  let running = start();
  t.after(async () => (await running).stop("SIGKILL"));
  let acknowledged = 0;
  const onAcknowledged = () => {
    if (killsAt.includes(++acknowledged)) {
      running = running.then(restart);
    }
  };
  const finish = async (author) => {
    for (let tries = 1; !(await author.work(await running, onAcknowledged)); tries++) {
      assert.ok(tries < EDITS_EACH, (await running).stderr);
    }
  };
  const finishAll = () => Promise.all(authors.map(finish));
  await finishAll();
  running = running.then(restart);
  await finishAll();

  const daemon = await running;
  const witness = await Client.connect(daemon);
  await witness.must("join", entry);
  const { rev, document } = await witness.must("document");
  const history = await wholeHistory(witness);
  assert.deepEqual([rev, history.length, acknowledged], [total, total, total]);
  assert.deepEqual(history.reduce(applyRevision, world), document);
  for (const author of authors) {
    assert.deepEqual([author.rev, author.document], [total, document]);
    assert.equal(document.objects.ann.look[author.join.name], EDITS_EACH);
    for (const [key, at] of author.revs) {
      assert.deepEqual([history[at - 1].key, history[at - 1].author], [key, author.join.name]);
    }
  }
  assert.equal(await daemon.stop(), 0, daemon.stderr);
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")), document);
  t.diagnostic(`${authors.reduce((sum, each) => sum + each.connectionCount, 0)} connections`);
});

test("a viewer who stops reading holds up no edit, and is told what it has missed", async (t) => {
  const daemon = await serve(t, [scratchFile("stalled.json", YARD)]);
  const author = await daemon.join("stalled", { stream: "none", scene: false });
  const viewer = await daemon.join("stalled", { stream: "none", scene: false });
  let copy = await documentOf(daemon, "stalled");
  viewer.socket.pause();
  // Together these are twice what the daemon keeps for one client.
  const count = 64;
  for (let number = 1; number <= count; number++) {
    const lines = Array(250).fill(`who: say "${String(number).padEnd(1990, ".")}" 1s`);
    assert.equal(await edit(author, replace("/events/Earn/do", lines)), number);
  }
  assert.equal(author.pushes("edit").length, count);

  viewer.socket.resume();
  await viewer.push("behind", (push) => push.rev === count);
  const heard = viewer.pushes("edit");
  assert.ok(heard.length < count && heard.every((push, index) => push.rev === index + 1));
  const { document, edits } = await viewer.must("document", { since: heard.length });
  copy = document ?? [...heard, ...edits].reduce(applyRevision, copy);
  assert.deepEqual(copy, await documentOf(daemon, "stalled"));
});
