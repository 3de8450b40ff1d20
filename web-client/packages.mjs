// Installs the locked npm packages, unless they are there already: node packages.mjs
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(join(here, path), "utf8"));

function fail(message) {
  console.error(`${message}\nTo build a daemon with no studio, give Meson -Dweb=false.`);
  process.exit(1);
}

function arePackagesInstalled() {
  const record = "node_modules/.package-lock.json";
  const installed = existsSync(join(here, record)) ? readJson(record).packages : {};
  // The optional ones are mostly for other platforms.
  return Object.entries(readJson("package-lock.json").packages).every(
    ([path, { version, optional }]) =>
      !path.startsWith("node_modules/") ||
      (path in installed ? installed[path].version === version : optional),
  );
}

const oldestNode = Number(readJson("package.json").engines.node.replace(">=", ""));
if (Number.parseInt(process.versions.node, 10) < oldestNode) {
  fail(`${process.execPath} is too old: the web client needs Node ${oldestNode} or newer.`);
}

if (!arePackagesInstalled()) {
  console.error("==> Installing with npm, into web-client/node_modules: the locked packages");
  const flags = [
    "--include=dev",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  const { error, status } = spawnSync("npm", ["ci", ...flags], { cwd: here, stdio: [0, 2, 2] });
  if (status !== 0) {
    const cause = error ? "npm cannot be run (apt-get install npm)" : "npm could not install them";
    fail(`The web client's packages are missing, and ${cause}.\nRun "npm ci" in ${here}`);
  }
}
