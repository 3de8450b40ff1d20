// What happens when the disk fills.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { documentOf, edit, replace, tryEdit } from "./editing.mjs";
import { newDataFolder, serve, YARD } from "./fixtures.mjs";
import { scratchFile, scratchPath, startDaemon, until } from "./support.mjs";

/** Lets no file of the daemon's grow beyond a size, which it meets as it would a full disk. */
function limitFiles(daemon, bytes) {
  execFileSync("prlimit", [`--pid=${daemon.pid}`, `--fsize=${bytes}:`]);
}

test("a full disk refuses edits, keeps serving viewers, and loses nothing", async (t) => {
  const data = newDataFolder();
  const args = [scratchFile("full.json", YARD), "--data", data];
  const daemon = await serve(t, args, { isKilled: true });
  const author = await daemon.join("full", { stream: "none" });
  limitFiles(daemon, statSync(join(data, "walkon.db-wal")).size + 200_000);
  const retitle = (number) => tryEdit(author, replace("/title", `${number}`), { key: `${number}` });
  let rev = 0;
  while ((await retitle(rev + 1)).ok) {
    rev++;
  }
  assert.ok(rev > 0);
  limitFiles(daemon, 0);
  for (const { error } of await Promise.all([
    retitle(rev + 1),
    retitle(rev + 2),
    author.ask("undo"),
    author.ask("create_world", { world: "new" }),
  ])) {
    assert.deepEqual([error.code, /disk is full/.test(error.message)], ["storage", true]);
  }
  assert.equal((await retitle(rev)).rev, rev);
  assert.equal(author.pushes("edit").length, rev);

  const viewer = await daemon.join("full");
  assert.deepEqual([viewer.joined.rev, viewer.joined.scene.title], [rev, `${rev}`]);
  await viewer.push("frame", (frame) => frame.tick > viewer.joined.status.tick + 2);
  assert.equal((await documentOf(daemon, "full")).title, `${rev}`);

  limitFiles(daemon, "unlimited");
  assert.equal((await retitle(rev + 1)).rev, rev + 1);
  limitFiles(daemon, 0);
  assert.equal((await retitle(rev + 2)).ok, false);
  await daemon.stop("SIGKILL");
  const next = await serve(t, args);
  assert.deepEqual(await documentOf(next, "full"), { ...YARD, title: `${rev + 1}` });
});

test("a linked file that the disk has no room for stays whole, and catches up", async (t) => {
  const text = `// ${"long ".repeat(100_000)}\n${JSON.stringify(YARD)}`;
  mkdirSync(scratchPath("alone"));
  const file = scratchFile("alone/wordy.json", text);
  const args = [file, "--data", newDataFolder()];
  // After a clean stop the database's log starts empty, and so has room where the file has none.
  await (await startDaemon(args)).stop();
  const daemon = await serve(t, args);
  const author = await daemon.join("wordy", { stream: "none" });
  limitFiles(daemon, text.length / 2);
  await edit(author, replace("/title", "Kept"));
  await author.push("file", (push) => push.faults.length > 0);
  assert.equal(readFileSync(file, "utf8"), text);

  limitFiles(daemon, "unlimited");
  await until(() => author.pushes("file").at(-1).faults.length === 0);
  await until(() => readFileSync(file, "utf8") === text.replace(YARD.title, "Kept"));
  assert.deepEqual(readdirSync(dirname(file)), ["wordy.json"]);
});
