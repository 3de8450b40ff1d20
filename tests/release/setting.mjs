// Daemons that work on copies of a release's files, which must never change.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { newDataFolder, serveGuarded } from "../daemon/fixtures.mjs";

/** Copies files of a release into a new folder, and returns that. */
export function copied(release, ...names) {
  const folder = newDataFolder();
  mkdirSync(folder, { mode: 0o700 });
  for (const name of names) {
    copyFileSync(join(release, name), join(folder, name));
  }
  return folder;
}

/** What `protocol.jsonl` starts from: a `client` who has yet to speak, and its `tokens`. */
export async function setConversation(t, release) {
  const names = ["plaza.json", "fair.json"];
  const folder = copied(release, ...names);
  const files = names.map((name) => join(folder, name));
  const daemon = await serveGuarded(t, files);
  const tokens = { "wk_…": daemon.token("author", "--name", "Ann") };
  return { client: await daemon.connect(), tokens };
}
