// The city at several sizes through `walkon run`, with its arc playing on two threads.
// Usage: city_bench.mjs [SECONDS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const WALKON = process.env.WALKON ?? "build/walkon";
const CITY = new URL("../../server/worlds/city.json", import.meta.url);
const SECONDS = process.argv[2] ?? "60";
const TICK_MS = 50;
// Times that the map of 10,000 actors is laid, eastward and northward.
const USUAL_REPEATS = [
  [1, 1],
  [2, 5],
];
const LARGER_REPEATS = [
  [2, 7],
  [4, 5],
  [5, 5],
  [6, 5],
  [8, 5],
];
const COLUMNS = [
  " Actors",
  "Threads",
  "Load, s",
  "Mean tick, ms",
  "p99 tick, ms",
  "ns per actor",
  "Bytes per actor",
  "            Hash",
];

function cityOf(repeat) {
  const city = JSON.parse(readFileSync(CITY, "utf8"));
  const { town } = city.layouts;
  const width = town.cell[0] * town.map[0].length * repeat[0];
  const depth = town.cell[1] * town.map.length * repeat[1];
  town.repeat = repeat;
  city.ground.size = [width, depth];
  city.zones.town.polygon = city.zones.town.polygon.map(([x, y]) => [x && width, y && depth]);
  return JSON.stringify(city);
}

function peakBytes(pid) {
  try {
    return 1024 * Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);
  } catch {
    return 0;
  }
}

async function run(...args) {
  const start = performance.now();
  const child = spawn(WALKON, ["run", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  let output = "";
  let bytes = 0;
  child.stdout.on("data", (text) => {
    output += text;
  });
  const watch = setInterval(() => {
    bytes = Math.max(bytes, peakBytes(child.pid));
  }, 100);
  await once(child, "close");
  clearInterval(watch);
  return { ...JSON.parse(output), bytes, seconds: (performance.now() - start) / 1000 };
}

function printRow(cells) {
  console.log(`| ${cells.map((cell, i) => `${cell}`.padStart(COLUMNS[i].length)).join(" | ")} |`);
}

async function measure(path, repeat, threads) {
  writeFileSync(path, cityOf(repeat));
  const flags = ["--threads", `${threads}`, "--seconds"];
  const load = await run(path, ...flags, "0.05");
  const { actors, tick_ms, bytes, hash } = await run(
    path,
    "--arc",
    "pickpocket",
    ...flags,
    SECONDS,
  );
  printRow([
    actors,
    threads,
    load.seconds.toFixed(1),
    tick_ms.mean.toFixed(1),
    tick_ms.p99.toFixed(1),
    Math.round((1e6 * tick_ms.mean) / actors),
    Math.round(bytes / actors),
    hash,
  ]);
  return tick_ms.mean;
}

const folder = mkdtempSync(join(tmpdir(), "walkon-"));
try {
  const path = join(folder, "city.json");
  printRow(COLUMNS);
  printRow(COLUMNS.map((title) => `${"-".repeat(title.length - 1)}:`));
  for (const repeat of USUAL_REPEATS) {
    await measure(path, repeat, 1);
    await measure(path, repeat, 2);
  }
  for (const repeat of LARGER_REPEATS) {
    if ((await measure(path, repeat, 2)) > TICK_MS) {
      break;
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
