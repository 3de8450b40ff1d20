// Whether the daemon stays the same size and speed while visitors of every kind come and go.
// `WALKON_SOAK_MINUTES=4` shortens it. It exits with 1 if anything grows.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dice, SEED } from "../daemon/dice.mjs";
import { Client, ROOT, scratchFile, startDaemon } from "../daemon/support.mjs";
import { cpuSeconds, printTable, seconds, verdict } from "./daemon.mjs";
import { LONG_RUN, RETRIED, request, SEATS, tally } from "./soak_visits.mjs";

const MINUTES = Number(process.env.WALKON_SOAK_MINUTES ?? 20);
// The past is meant to grow up to its budget, so that is small enough to fill in the first minute.
const HISTORY_MB = 16;
const SAMPLE_MS = 500;
const LULL_SAMPLES = 6;
// By what factor each may exceed that of the second quarter. The first is for warming up.
const ALLOWED = { "Resident, MB": 1.05, Descriptors: 1, Threads: 1, "Tick, µs": 1.25 };

const proc = (daemon, path) => `/proc/${daemon.pid}/${path}`;
const threadsOf = (daemon) => readdirSync(proc(daemon, "task"));
const threadNs = (daemon, thread) =>
  Number.parseInt(readFileSync(proc(daemon, `task/${thread}/schedstat`), "utf8"), 10);
const residentMb = (daemon) =>
  /VmRSS:\s*(\d+)/.exec(readFileSync(proc(daemon, "status"), "utf8"))[1] / 1024;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function metric(daemon, name) {
  const pattern = new RegExp(`^walkon_${name}{world="${LONG_RUN}"} (.*)$`, "m");
  return Number(pattern.exec(await request(daemon, "/metrics"))[1]);
}

/** The thread that runs a world's ticks is the one that works hardest while it steps. */
async function findTicker(daemon, client) {
  const threads = threadsOf(daemon);
  const before = threads.map((thread) => threadNs(daemon, thread));
  await client.must("step", { ticks: 1000 });
  await client.must("resume");
  const spent = threads.map((thread, i) => threadNs(daemon, thread) - before[i]);
  return threads[spent.indexOf(Math.max(...spent))];
}

/** Each seat has dice of its own, so that its visits do not depend on the timing of the others. */
function seatVisitors(daemon) {
  const seeds = dice(SEED);
  return SEATS.map((visit) => {
    const roll = dice(1 + seeds(1_000_000_007));
    return { visit, daemon, roll, pause: (ms) => sleep(ms / 2 + roll(ms)) };
  });
}

async function keepVisiting(visitor, end) {
  while (seconds() < end) {
    await visitor.visit(visitor);
  }
}

async function sampleMemory(daemon, end) {
  const samples = [];
  while (seconds() < end) {
    samples.push(residentMb(daemon));
    await sleep(SAMPLE_MS);
  }
  return samples;
}

/** With every visitor gone these are exact, so that a single leak shows. */
async function countInLull(daemon) {
  const least = { Descriptors: Infinity, Threads: Infinity };
  for (let i = 0; i < LULL_SAMPLES; i++) {
    await sleep(SAMPLE_MS);
    least.Descriptors = Math.min(least.Descriptors, readdirSync(proc(daemon, "fd")).length);
    least.Threads = Math.min(least.Threads, threadsOf(daemon).length);
  }
  return least;
}

async function runQuarter(daemon, host, ticker, visitors) {
  const read = async () => ({
    time: seconds(),
    cpu: cpuSeconds(daemon),
    tickerNs: threadNs(daemon, ticker),
    ticks: await metric(daemon, "ticks_total"),
    visits: tally.join ?? 0,
  });
  const start = await read();
  const end = start.time + (MINUTES * 60) / 4;
  const [memory] = await Promise.all([
    sampleMemory(daemon, end),
    ...visitors.map((visitor) => keepVisiting(visitor, end)),
  ]);
  const now = await read();
  const since = (key) => now[key] - start[key];
  const { bytes } = await host.must("timeline");
  host.received.length = 0;
  return {
    Joins: since("visits"),
    "Resident, MB": median(memory).toFixed(1),
    "At most": Math.max(...memory).toFixed(1),
    "The past, MB": (bytes / 2 ** 20).toFixed(1),
    ...(await countInLull(daemon)),
    "Tick, µs": (since("tickerNs") / since("ticks") / 1000).toFixed(0),
    "Daemon, cores": (since("cpu") / since("time")).toFixed(2),
  };
}

/** Edits are written back, so they go to a copy. */
const copyOf = (world) =>
  scratchFile(`${world}.json`, readFileSync(join(ROOT, `server/worlds/${world}.json`)));

const worlds = [LONG_RUN, RETRIED].map(copyOf);
const daemon = await startDaemon([...worlds, "--history", `${HISTORY_MB}`, "--threads", "1"]);
const host = await Client.connect(daemon);
await host.must("join", { world: LONG_RUN, stream: "none", trace: "none" });
const ticker = await findTicker(daemon, host);
const visitors = seatVisitors(daemon);
const rows = [];
for (const Quarter of [1, 2, 3, 4]) {
  rows.push({ Quarter, ...(await runQuarter(daemon, host, ticker, visitors)) });
}
const slowCount = await metric(daemon, "slow_readers_total");
const exitCode = await daemon.stop();

printTable(`${MINUTES} minutes of visitors, with ${HISTORY_MB} MB for each world's past`, rows);
const done = Object.entries({ ...tally, "fell behind": slowCount });
console.log(`${done.map(([what, times]) => `${what} ${times}`).join(", ")}\n`);
const targets = Object.entries(ALLOWED).map(([column, factor]) => [
  `${column} flat`,
  rows.slice(2).every((row) => row[column] <= rows[1][column] * factor),
]);
targets.push(["A clean exit", exitCode === 0]);
console.log(targets.map((target) => verdict(...target)).join("\n"));
process.exitCode = targets.every(([, isMet]) => isMet) ? 0 : 1;
