// A world and the file that it came from.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { add, documentOf, edit, remove, replace } from "./editing.mjs";
import { newDataFolder, serve } from "./fixtures.mjs";
import { until, walkon } from "./support.mjs";

const TEXT = `// Notes on top
{
  "walkon": 1,
  "title": "Café", /* of the lane */
  "seed": 3.0,
  "ground": {"size": [20, 12]},
  "objects": {
    // Those who live here
    "ann": {"type": "actor", "at": [2, 2]}, // by the door
    "bob": {"type": "actor", "at": [9, 9]},
  },
}
`;

function laneFile(content = TEXT) {
  const folder = newDataFolder();
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, "lane.json"), content);
  return join(folder, "lane.json");
}

async function serveLane(t, path, data = newDataFolder()) {
  const daemon = await serve(t, [path, "--data", data]);
  return { daemon, data, client: await daemon.join("lane", { stream: "none" }) };
}

const read = (path) => fs.readFileSync(path, "utf8");
const untilFileHas = (path, text) => until(() => read(path).includes(text));

/** As editors and git do. */
function saveByRename(path, text) {
  fs.writeFileSync(`${path}.new`, text);
  fs.renameSync(`${path}.new`, path);
}

const ENCODINGS = {
  "plain UTF-8": (text) => Buffer.from(text),
  "a byte-order mark and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "Latin-1 in a comment": (text) =>
    Buffer.concat([Buffer.from("// é\n", "latin1"), Buffer.from(text)]),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`with ${name}, only what has changed is written`, async (t) => {
    const path = laneFile(encode(TEXT));
    const { daemon, client } = await serveLane(t, path);
    await edit(client, replace("/seed", 3));
    await edit(client, replace("/objects/ann/at", [2.5, 2]));
    const moved = TEXT.replace("[2, 2]", "[2.5, 2]");
    await until(() => fs.readFileSync(path).equals(encode(moved)));
    await client.must("rename", { path: "/objects/ann", to: "anna" });
    await edit(client, add("/objects/cy", { type: "actor" }));
    await daemon.stop();
    const grown = moved
      .replace('"ann"', '"anna"')
      .replace("  },", '    "cy": {"type": "actor"},\n  },');
    assert.deepEqual(fs.readFileSync(path), encode(grown));
    assert.deepEqual(fs.readdirSync(dirname(path)), ["lane.json"]);
  });
}

test("an editor's save merges in, even from a copy that it read before the last edit", async (t) => {
  const path = laneFile();
  const { client } = await serveLane(t, path);
  await edit(client, replace("/objects/ann/at", [4, 4]));
  await untilFileHas(path, "[4, 4]");
  const theirs = TEXT.replace("[9, 9]", "[8, 8]").replace("on top", "of mine");
  saveByRename(path, theirs);
  const push = await client.push("edit", ({ kind }) => kind === "file");
  assert.deepEqual([push.author, push.patch], ["lane.json", [replace("/objects/bob/at", [8, 8])]]);
  await until(() => read(path) === theirs.replace("[2, 2]", "[4, 4]"));
  assert.equal((await client.must("inspect", { object: "bob" })).object.x, 8);
  assert.equal(read(`${path}.conflict-1`), theirs);

  fs.writeFileSync(path, theirs);
  await client.push("edit", ({ patch }) => `${patch[0].value}` === "2,2");
});

test("a broken file is left alone and shown, and merges once it is mended", async (t) => {
  const path = laneFile();
  const { daemon, client, data } = await serveLane(t, path);
  const broken = TEXT.replace('"actor", "at": [9', '"actr", "at": [9');
  saveByRename(path, broken);
  const [fault] = (await client.push("file")).faults;
  assert.deepEqual([fault.pointer, fault.line], ["/objects/bob/type", 10]);
  await edit(client, replace("/seed", 5));
  await daemon.stop();
  assert.equal(read(path), broken);
  assert.equal(walkon("serve", path, "--port", "0").status, 1);

  const next = await serveLane(t, path, data);
  assert.equal((await next.client.push("file")).faults.length, 1);
  fs.rmSync(path);
  await next.client.push("file", ({ faults }) => /cannot be read/.test(faults[0]?.message));
  saveByRename(path, TEXT.replace("Café", "Inn"));
  await next.client.push("file", ({ faults }) => faults.length === 0);
  await until(() => read(path) === TEXT.replace("Café", "Inn").replace("3.0", "5"));
});

test("changes made while the daemon was down merge, and a conflict keeps both", async (t) => {
  const path = laneFile();
  fs.chmodSync(path, 0o444);
  const { daemon, client, data } = await serveLane(t, path);
  await edit(client, [replace("/title", "Ours"), remove("/objects/bob")]);
  await client.push("file", ({ faults }) => /cannot be written/.test(faults[0]?.message));
  await daemon.stop();
  assert.equal(read(path), TEXT);

  const theirs = TEXT.replace("Café", "Theirs").replace("3.0", "7");
  saveByRename(path, theirs);
  const next = await serveLane(t, path, data);
  const { title, seed, objects } = await documentOf(next.daemon, "lane");
  assert.deepEqual([title, seed, Object.keys(objects)], ["Theirs", 7, ["ann"]]);
  const copy = "lane.json.conflict-1";
  assert.deepEqual((await next.client.push("file")).conflicts, [
    { pointer: "/title", world: "Ours", file: "Theirs", kept: "file", copy },
  ]);
  assert.match(read(join(dirname(path), copy)), /"Ours"/);
  assert.doesNotMatch(read(path), /bob/);
  await next.client.must("resolve", { path: "/title" });
  await next.client.push("file", ({ conflicts }) => conflicts.length === 0);
});

test("a git pull while an author edits keeps both sides, and both versions of a clash", async (t) => {
  const theirs = laneFile();
  const git = (path, ...words) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.org", ...words], {
      cwd: dirname(path),
      env: { PATH: process.env.PATH },
      stdio: "pipe",
    });
  git(theirs, "init");
  git(theirs, "add", ".");
  git(theirs, "commit", "-m", "Start");
  const path = join(newDataFolder(), "lane.json");
  git(theirs, "clone", ".", dirname(path));
  fs.writeFileSync(theirs, TEXT.replace("Café", "Theirs").replace("[9, 9]", "[8, 8]"));
  git(theirs, "commit", "-am", "Move Bob");

  const { daemon, client } = await serveLane(t, path);
  // Git will not pull over a changed file, so the daemon is kept from writing these for now.
  fs.chmodSync(path, 0o444);
  await edit(client, [replace("/title", "Ours"), replace("/objects/ann/at", [4, 4])]);
  await client.push("file", ({ faults }) => faults.length > 0);
  git(path, "pull", "--ff-only");
  await edit(client, replace("/seed", 5));
  const { conflicts } = await client.push("file", (push) => push.conflicts.length > 0);
  assert.deepEqual(conflicts, [
    { pointer: "/title", world: "Ours", file: "Theirs", kept: "file", copy: conflicts[0].copy },
  ]);
  await daemon.stop();
  assert.equal(read(path), read(theirs).replace("[2, 2]", "[4, 4]").replace("3.0", "5"));
  assert.match(read(join(dirname(path), conflicts[0].copy)), /"Ours"/);
});

test("a client who joins later sees all that changed while nobody was there", async (t) => {
  const path = laneFile();
  const { daemon, client } = await serveLane(t, path);
  await edit(client, replace("/objects/ann/at", [4, 4]));
  await client.close();
  await untilFileHas(path, "[4, 4]");
  saveByRename(path, read(path).replace("Café", "Inn").replace('"bob"', '"cy"'));
  await until(async () => (await documentOf(daemon, "lane")).title === "Inn");

  const late = await daemon.join("lane");
  assert.deepEqual([late.joined.rev, late.joined.scene.title], [2, "Inn"]);
  assert.deepEqual(
    (await late.push("frame")).actors.map(({ name, x, y }) => `${name} ${x} ${y}`),
    ["ann 4 4", "cy 9 9"],
  );
});

test("a symbolic link and the file's permissions survive a save", async (t) => {
  const real = laneFile();
  fs.chmodSync(real, 0o640);
  const path = laneFile();
  fs.rmSync(path);
  fs.symlinkSync(real, path);
  const { client } = await serveLane(t, path);
  await edit(client, replace("/title", "Saved"));
  await untilFileHas(real, "Saved");
  assert.deepEqual([fs.readlinkSync(path), fs.statSync(real).mode & 0o777], [real, 0o640]);
});

test("a file of the same name in another folder is another world", async (t) => {
  const { daemon, client, data } = await serveLane(t, laneFile());
  await edit(client, replace("/title", "First"));
  await daemon.stop();
  const other = await serveLane(t, laneFile(), data);
  assert.equal(other.client.joined.rev, 0);
  assert.equal((await documentOf(other.daemon, "lane")).title, "Café");
});

test("a copy of a file starts its own history, and a moved file keeps its own", async (t) => {
  const path = laneFile();
  const { daemon, client, data } = await serveLane(t, path);
  await edit(client, replace("/title", "First"));
  await daemon.stop();
  const revAt = async (place) => {
    const next = await serveLane(t, place, data);
    await next.daemon.stop();
    return next.client.joined.rev;
  };
  const [copy, moved] = [laneFile(), laneFile()];
  execFileSync("cp", ["-p", path, copy]);
  assert.equal(await revAt(copy), 0);
  fs.renameSync(path, moved);
  assert.equal(await revAt(laneFile(read(moved))), 0);
  assert.equal(await revAt(moved), 1);
});

test("an undo or a restore brings back the comments of what was deleted", async (t) => {
  const path = laneFile();
  const { client } = await serveLane(t, path);
  for (const [op, fields] of [["undo"], ["restore", { rev: 0 }]]) {
    await edit(client, remove("/objects/ann"));
    await until(() => !read(path).includes("door"));
    assert.equal((await client.must("download", { rev: 0 })).text, TEXT);
    await client.must(op, fields);
    await until(() => read(path) === TEXT);
  }
});

const CY = add("/objects/cy", { type: "actor" });
const SEED = replace("/seed", 5);
const inn = (text) => text.replace("Café", "Inn");
const noCy = (text) => text.replace(/ *"cy".*\n/, "");
const RESTART = Symbol();

// Each step is a patch, a save that is made from the present text, or a restart. Then come the
// world's title, seed and objects, and the side that each conflict has kept.
const SAVES = {
  "is up to date": [[CY, inn], "Inn 3 ann,bob,cy", {}],
  "adds a comment to an old copy": [
    [CY, () => `// Mine\n${TEXT}`],
    "Café 3 ann,bob,cy",
    { "/objects/cy": "world" },
  ],
  "is older than a restart": [
    [CY, RESTART, () => inn(TEXT)],
    "Inn 3 ann,bob,cy",
    { "/objects/cy": "world" },
  ],
  "is older than an edit and its opposite": [
    [SEED, CY, remove(CY.path), () => inn(TEXT)],
    "Inn 5 ann,bob",
    { "/seed": "world" },
  ],
  "is older than another save": [
    [CY, inn, () => TEXT.replace("3.0", "9")],
    "Café 9 ann,bob",
    { "/objects/cy": "file" },
  ],
  "has half of what another save had": [
    [SEED, CY, inn, noCy],
    "Inn 5 ann,bob",
    { "/objects/cy": "file" },
  ],
  "changes what another save had": [
    [SEED, CY, inn, (text) => text.replace(": 5", ": 9")],
    "Inn 9 ann,bob,cy",
    {},
  ],
  "changes an edited value": [
    [SEED, CY, () => TEXT.replace("3.0", "9")],
    "Café 9 ann,bob,cy",
    { "/seed": "file", "/objects/cy": "world" },
  ],
  "only deletes a new object": [[SEED, CY, noCy], "Café 5 ann,bob", { "/objects/cy": "file" }],
  "reverts the earlier of two edits": [
    [SEED, CY, (text) => inn(text).replace(": 5", ": 3")],
    "Inn 3 ann,bob,cy",
    { "/seed": "file" },
  ],
  "takes back only what an earlier save did": [
    [inn, () => TEXT.replace("3.0", "9")],
    "Café 9 ann,bob",
    {},
  ],
};

describe("a save that", { concurrency: 3 }, () => {
  for (const [name, [steps, outcome, sides]] of Object.entries(SAVES)) {
    test(name, async (t) => {
      const path = laneFile();
      let lane = await serveLane(t, path);
      const before = {};
      for (const step of steps) {
        const text = read(path);
        if (step === RESTART) {
          await lane.daemon.stop();
          lane = await serveLane(t, path, lane.data);
        } else if (step.op) {
          await edit(lane.client, step);
          await until(() => read(path) !== text);
        } else {
          const { rev } = await lane.client.must("document");
          Object.assign(before, { world: text, file: step(text) });
          saveByRename(path, before.file);
          await until(
            async () =>
              read(path) !== before.file || (await lane.client.must("document")).rev > rev,
          );
        }
      }
      const { title, seed, objects } = (await lane.client.must("document")).document;
      assert.equal(`${title} ${seed} ${Object.keys(objects)}`, outcome);
      const { conflicts } = Object.keys(sides).length
        ? await lane.client.push("file")
        : { conflicts: [] };
      assert.deepEqual(Object.fromEntries(conflicts.map((one) => [one.pointer, one.kept])), sides);
      for (const { kept, copy } of conflicts) {
        assert.equal(read(join(dirname(path), copy)), kept === "file" ? before.world : before.file);
      }
      await lane.daemon.stop();
      assert.equal(fs.readdirSync(dirname(path)).length, 1 + conflicts.length);
    });
  }
});
