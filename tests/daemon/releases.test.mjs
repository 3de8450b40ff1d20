// What each release in tests/release wrote and said, against today's programs.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { losses } from "../release/likeness.mjs";
import { readSurface, readTakeInC, readTakeInTypeScript } from "../release/readings.mjs";
import { copied, setConversation } from "../release/setting.mjs";
import { readTranscript, replay, withShowings } from "../release/transcript.mjs";
import { serve } from "./fixtures.mjs";
import { ROOT, scratchFile, walkon } from "./support.mjs";
import { Take } from "./taking.mjs";

const RELEASES = readdirSync(join(ROOT, "tests/release")).filter((name) => /^\d/.test(name));
const FAR_FUTURE = 999;
// Of an SQLite file.
const HEADER_BYTES = 100;
const USER_VERSION_AT = 60;

const anyOf = (...patterns) => new RegExp(patterns.map(({ source }) => source).join("|"));

/** The values that may differ from a release's, even in answers from its own database. */
const ALWAYS_FREE = anyOf(
  /\.(message|why|warnings)$/, // Words.
  /^(join\.status|pause)\.(tick|clock)$|^resume\./, // The world was running, or following edits.
  /\.(cell_m|area|bytes)$/, // How the daemon does its work.
);

/** And those that may differ when a conversation is held afresh. */
const FREE = anyOf(
  ALWAYS_FREE,
  /\.(reason|doing|label|notes)$|\.scene\.events\..*\.about$/, // More words.
  /(?<!shots\[\]|shots\.\w+)\.time$|\.(made_ms|token|link|branches)$/, // The moment.
  /\.(hash|symbols|id)$|^read_map\.document$/, // More of the daemon's own business.
  /^why\.mind\.sees$|^offers\.offers$|\.state\.charm$/, // Chance.
);

const assertKept = (old, today, path) => assert.deepEqual([...losses(old, today, path)], []);

function assertRefused({ status, stderr }, words) {
  assert.equal(status, 1, stderr);
  assert.match(stderr, words);
}

test("there is a release to test, and no later one than this", () => {
  const [version] = walkon("--version").stdout.match(/\d+\.\d+/);
  assert.ok(RELEASES.length > 0);
  const isLater = (name) => name.localeCompare(version, "en", { numeric: true }) > 0;
  assert.deepEqual(RELEASES.filter(isLater), []);
});

for (const name of RELEASES) {
  const release = join(ROOT, "tests/release", name);
  const path = (file) => join(release, file);
  const readJson = (file) => JSON.parse(readFileSync(path(file), "utf8"));

  test(`${name}: its world opens, and its story is planned and played to the end`, () => {
    const { status, stdout, stderr } = walkon("run", path("fair.json"), "--arc", "prize");
    assert.equal(status, 0, stderr);
    assert.equal(JSON.parse(stdout).arc, "done", stdout);
  });

  test(`${name}: its database has every world, revision, token and take`, async (t) => {
    const data = copied(release, "walkon.db");
    const daemon = await serve(t, ["--auth", "--data", data]);
    await replay(readTranscript(path("database.jsonl")), await daemon.connect(), ALWAYS_FREE);
    const { tracks, trace } = readJson("take.json");
    assert.deepEqual(readTakeInC("Wide", "--data", data), { tracks, trace });
  });

  test(`${name}: its take reads the same in C and in TypeScript`, async () => {
    const old = readJson("take.json");
    assert.deepEqual(readTakeInC(path("fair.take")), { tracks: old.tracks, trace: old.trace });
    assertKept(old, await readTakeInTypeScript(readFileSync(path("fair.take"))), "take");
  });

  test(`${name}: its requests get the same answers`, async (t) => {
    const { client, tokens } = await setConversation(t, release);
    await replay(readTranscript(path("protocol.jsonl")), client, FREE, tokens);
  });

  test(`${name}: its packed frames decode alike`, () => {
    const lines = readTranscript(path("protocol.jsonl"));
    assert.ok(lines.some(({ shows }) => shows?.actors.length > 0));
    assert.deepEqual(withShowings(lines), lines);
  });

  test(`${name}: its commands, flags, routes, library and client functions are there`, async (t) => {
    const daemon = await serve(t, ["--data", copied(release, "walkon.db")]);
    assertKept(readJson("surface.json"), await readSurface(daemon), "surface");
  });

  test(`${name}: with a newer version on it, each is refused`, async (t) => {
    const text = readFileSync(path("fair.json"), "utf8");
    const world = scratchFile(
      "newer.json",
      text.replace(/"walkon": \d+/, `"walkon": ${FAR_FUTURE}`),
    );
    assertRefused(walkon("check", world), /\/walkon: .*newer/);

    const data = copied(release, "walkon.db");
    const database = readFileSync(path("walkon.db"));
    database.writeUInt32BE(FAR_FUTURE, USER_VERSION_AT);
    writeFileSync(join(data, "walkon.db"), database);
    assertRefused(walkon("serve", "--port", "0", "--data", data), /newer/);
    const after = readFileSync(join(data, "walkon.db"));
    assert.equal(after.readUInt32BE(USER_VERSION_AT), FAR_FUTURE);
    assert.ok(after.subarray(HEADER_BYTES).equals(database.subarray(HEADER_BYTES)));

    const take = readFileSync(path("fair.take"));
    take.writeUInt32BE(FAR_FUTURE, "WLKNTAKE".length);
    assertRefused(walkon("export", scratchFile("newer.take", take), "--trace", "-"), /newer/);
    await assert.rejects(Take.open(take), /newer/);

    const { client, tokens } = await setConversation(t, release);
    const [token] = Object.values(tokens);
    const { error } = await client.ask("join", { world: "fair", token, protocol: FAR_FUTURE });
    assert.equal(error.code, "unsupported");
  });
}
