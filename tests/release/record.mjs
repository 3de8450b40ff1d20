// Records the fixtures of the release that $WALKON is, in the folder of its version. That must hold
// a fair.json and nothing else. See docs/releases.md.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { makeToken, newDataFolder, rewind, serve } from "../daemon/fixtures.mjs";
import { bearer, ROOT, readProjectJson, walkon } from "../daemon/support.mjs";
import { exported, save } from "../daemon/taking.mjs";
import { readSurface, readTakeInTypeScript } from "./readings.mjs";
import { copied, setConversation } from "./setting.mjs";
import { record } from "./transcript.mjs";

const RELEASE = join(ROOT, "tests/release", walkon("--version").stdout.match(/\d+\.\d+/)[0]);
const inRelease = (name) => join(RELEASE, name);
const writeJson = (name, value) =>
  writeFileSync(inRelease(name), `${JSON.stringify(value, null, 1)}\n`);
const add = (path, value) => ({ op: "add", path, value });

assert.deepEqual(readdirSync(RELEASE), ["fair.json"], "a release's fixtures never change");

const BOOTH = '{\n  // Small.\n  "walkon": 1,\n  "ground": {"size": [9.0, 9]}\n}\n';
const FIRST_EDIT = { op: "edit", key: "first", patch: [add("/title", "Zoë's booth")] };

/** Every kind of revision that needs no file or map. It leaves one to undo and one to redo. */
const BOOTH_HISTORY = [
  FIRST_EDIT,
  { op: "edit", key: "second", patch: [add("/objects", { ann: { type: "actor", at: [1, 1] } })] },
  { op: "save_version", version: "cast" },
  { op: "rename", path: "/objects/ann", to: "anna" },
  { op: "upload", text: '{"walkon": 1, "ground": {"size": [5, 5]}}' },
  { op: "restore", version: "cast" },
  { op: "edit", key: "third", patch: [add("/seed", 4)] },
  { op: "undo" },
  { op: "redo" },
  { op: "edit", key: "fourth", patch: [add("/about", "To be redone.")] },
  { op: "undo" },
];

/** Nothing in these replies and pushes may be there only by chance. */
const FAIR_VISIT = [
  { op: "join", world: "fair", stream: "packed" },
  { op: "pause" },
  { op: "reset" },
  ...["mae", "guest_4", "shy"].map((object) => ({ op: "inspect", object })),
  { op: "play_arc", arc: "prize" },
  ...Array(4).fill({ op: "step", ticks: 2 }),
  { op: "watch", area: "none", rate: 10 },
  { op: "step" },
  { op: "rehearse", arc: "prize", seeds: 2 },
  { op: "document" },
];

async function hold(client, requests) {
  for (const { op, ...fields } of requests) {
    await client.must(op, fields);
  }
}

/** A take with an edit, a new symbol, a thing, a comment and a hidden actor in it. */
async function shoot(client) {
  await rewind(client);
  await hold(client, [
    { op: "play_arc", arc: "prize" },
    { op: "spawn", from: "latecomer", at: [14, 3] },
    { op: "possess", actor: "latecomer_1" },
    { op: "drive", actor: "latecomer_1", at: [14, 3], velocity: [0, 1], clip: "hop" },
    { op: "step", ticks: 110 },
    { op: "edit", key: "late", patch: [add("/objects/Abe", { type: "punter", at: [30, 10] })] },
    { op: "add", thing: "spare", at: [12, 9] },
    { op: "step", ticks: 40 },
  ]);
  const { take } = await save(client, { name: "Wide" });
  await hold(client, [
    { op: "comment", take, tick: 20, text: "Hold on Zoë" },
    { op: "hide", take, actor: "guest_2" },
  ]);
}

/** Returns the tokens. No world is linked, since the database would hold its file's path. */
async function makeDatabase(t) {
  const data = newDataFolder();
  const author = makeToken(data, "author", "--name", "Ann");
  const daemon = await serve(t, ["--auth", "--data", data]);
  const client = await daemon.connect();
  await client.must("sign_in", { token: author });
  const listing = await fetch(`${daemon.url}/worlds`, { headers: bearer(author) });
  const { worlds: examples } = await listing.json();
  await hold(client, [
    ...examples.map(({ name }) => ({ op: "delete_world", world: name })),
    { op: "create_world", world: "booth", text: BOOTH },
    { op: "create_world", world: "fair", text: readFileSync(inRelease("fair.json"), "utf8") },
    { op: "join", world: "booth", author: "ann" },
    ...BOOTH_HISTORY,
    { op: "join", world: "fair", author: "ann" },
  ]);
  await shoot(client);
  const player = await client.must("share", { role: "player", world: "booth", name: "Bo" });
  const revoked = await client.must("share", { role: "viewer" });
  await client.must("revoke", { token_id: revoked.token_id });

  const backup = newDataFolder();
  assert.equal(walkon("backup", backup, "--data", data).status, 0);
  copyFileSync(join(backup, "walkon.db"), inRelease("walkon.db"));
  return { author, player: player.token, revoked: revoked.token };
}

/** Reads all that the database holds, and then goes on from it. */
function inquiryOf({ author, player, revoked }) {
  const visit = (world) => ({ op: "join", world, author: "ann", stream: "none", scene: false });
  const revisions = BOOTH_HISTORY.filter(({ op }) => op !== "save_version").length;
  return [
    { op: "sign_in", token: revoked },
    { op: "sign_in", token: player },
    visit("fair"),
    { op: "sign_in", token: author },
    { op: "tokens" },
    visit("fair"),
    ...["download", "history", "takes"].map((op) => ({ op })),
    { op: "take", take: 1 },
    visit("booth"),
    ...["document", "history", "versions"].map((op) => ({ op })),
    ...Array.from({ length: revisions + 1 }, (_, rev) => ({ op: "download", rev })),
    FIRST_EDIT,
    { ...FIRST_EDIT, patch: [add("/title", "Another")] },
    ...["redo", "undo", "undo", "document"].map((op) => ({ op })),
  ];
}

test("the database, its take and the names on offer", async (t) => {
  const tokens = await makeDatabase(t);
  const data = copied(RELEASE, "walkon.db");
  const take = exported("take", "Wide", "--data", data);
  writeFileSync(inRelease("fair.take"), take);
  writeJson("take.json", await readTakeInTypeScript(take));

  const guarded = await serve(t, ["--auth", "--data", data]);
  await record(inRelease("database.jsonl"), await guarded.connect(), inquiryOf(tokens));
  const open = await serve(t, ["--data", copied(RELEASE, "walkon.db")]);
  writeJson("surface.json", await readSurface(open));
});

test("the conversation", async (t) => {
  copyFileSync(join(ROOT, "protocol/examples/plaza.json"), inRelease("plaza.json"));
  const examples = readProjectJson("protocol/examples/requests.json").map(({ request }) => request);
  const { client, tokens } = await setConversation(t, RELEASE);
  await record(inRelease("protocol.jsonl"), client, [...examples, ...FAIR_VISIT], tokens);
});
