// What from_clone.sh has left, and what any installed Walkon must do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, ROOT, scratchPath, startDaemon } from "../daemon/support.mjs";

export const INSTALLED = join(ROOT, "build/installed");

assert.ok(existsSync(INSTALLED), "first run: tests/install/from_clone.sh build/installed");

export const run = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", ...options });

/** Runs the daemon from `/` with only `path` to find programs on, and so with no Node. */
export async function assertServesStudio(t, executable, webFolder, path = "/nowhere") {
  const env = { PATH: path, XDG_DATA_HOME: scratchPath(`home of ${t.name}`) };
  const daemon = await startDaemon([], { executable, cwd: "/", env });
  t.after(() => daemon.stop());
  const get = (page) => fetch(`${daemon.url}/${page}`);

  assert.match(await (await get("")).text(), /<script [^>]*src="[./]*main\.js"/);
  const files = readdirSync(webFolder);
  assert.ok(files.some((name) => name.startsWith("editors-")));
  assert.ok(files.includes("rig.json") && files.includes("clips.json"), "engines fetch these");
  for (const name of files) {
    const served = Buffer.from(await (await get(name)).arrayBuffer());
    assert.ok(served.equals(readFileSync(join(webFolder, name))), name);
  }

  const { worlds } = await (await get("worlds")).json();
  const names = worlds.map(({ name }) => name);
  assert.deepEqual(names.sort(), ["bank", "city", "market", "station", "town", "village"]);
  const client = await Client.connect(daemon);
  await client.must("join", { world: "market", stream: "json" });
  assert.ok((await client.push("frame")).actors.length > 0);
  await client.close();
}
