// How processor time and peak memory grow when one thing in the input is ten times as large.
// Usage: scale_bench.mjs [PATTERN [FACTOR]], for the rows that match, at another factor.
import assert from "node:assert/strict";
import { cpuSeconds, measure, peakMegabytes } from "../daemon/costs.mjs";
import { add, edit } from "../daemon/editing.mjs";
import { field, newDataFolder } from "../daemon/fixtures.mjs";
import { Client, scratchFile, scratchPath, startDaemon } from "../daemon/support.mjs";
import { printTable } from "./daemon.mjs";
import * as inputs from "./scale_inputs.mjs";

const PATTERN = new RegExp(process.argv[2] ?? "", "i");
const FACTOR = Number(process.argv[3] ?? 10);
const ONE_THREAD = ["--threads", "1"];
// A command that is quicker is repeated, since the clock counts hundredths.
const LEAST_SECONDS = 0.2;
const EDITS = 5;

const worldFile = (world) => scratchFile("world.json", JSON.stringify(world));

function command(...args) {
  const runs = [];
  let total = 0;
  while (total < LEAST_SECONDS && runs.length < 20) {
    runs.push(measure(args));
    assert.equal(runs.at(-1).status, 0, runs.at(-1).stderr);
    total += runs.at(-1).seconds;
  }
  return { ...runs[0], seconds: total / runs.length };
}

const check = (world) => command("check", worldFile(world));
const run = (world) => command("run", worldFile(world), "--seconds", "5", ...ONE_THREAD);
const plan = (world) => command("plan", worldFile(world), "--arc", "story");
const importMap = (map) => command("import", worldFile(map), "-o", scratchPath("imported.json"));

function play(world) {
  const cost = command("run", worldFile(world), "--arc", "story", ...ONE_THREAD);
  assert.equal(JSON.parse(cost.stdout).arc, "done");
  return cost;
}

/** Serves the world paused, so that only what is asked of it counts. */
async function withAuthor(args, work) {
  const daemon = await startDaemon([...args, ...ONE_THREAD]);
  try {
    const author = await Client.connect(daemon);
    await author.must("join", { world: "world", stream: "none", author: "ann", scene: false });
    await author.must("pause");
    const costOf = async (act) => {
      const before = cpuSeconds(daemon);
      await act();
      return { seconds: cpuSeconds(daemon) - before, megabytes: peakMegabytes(daemon) };
    };
    return await work({ daemon, author, costOf });
  } finally {
    await daemon.stop();
  }
}

async function repeat(author, count, act) {
  for (let i = 0; i < count; i++) {
    await act(i);
    // This waits until the simulation has taken it up.
    await author.must("inspect", { object: "extra_1" });
  }
}

const retitle = (author, i) => edit(author, add("/title", `${i}`));

/** Makes edits in a linked file, undoes the last few, and starts the daemon again. */
async function editUndoRestart(world, makeEdits, undoCount) {
  const args = [worldFile(world), "--data", newDataFolder()];
  const costs = await withAuthor(args, async ({ author, costOf }) => ({
    edit: await costOf(() => makeEdits(author)),
    undo: await costOf(() => repeat(author, undoCount, () => author.must("undo"))),
  }));
  const restart = await withAuthor(args, ({ daemon }) => ({
    seconds: cpuSeconds(daemon),
    megabytes: peakMegabytes(daemon),
  }));
  return { ...costs, restart };
}

/** The jobs that any world has, and those of `more`. */
const worldOf =
  (make, more = { run }) =>
  async (count) => {
    const world = make(count);
    const costs = Object.entries({ check, ...more }).map(([job, cost]) => [job, cost(world)]);
    const served = await editUndoRestart(
      world,
      (author) => repeat(author, EDITS, (i) => retitle(author, i)),
      EDITS,
    );
    return { ...Object.fromEntries(costs), ...served };
  };

function patchOperations(count) {
  const patch = inputs.times(count, (i) => add(`/objects/o${i}`, { type: "actor" }));
  return editUndoRestart(
    field(1, 200),
    (author) => repeat(author, 1, () => edit(author, patch)),
    1,
  );
}

function history(count) {
  const makeEdits = async (author) => {
    for (let i = 0; i < count; i++) {
      await retitle(author, i);
    }
  };
  return editUndoRestart(field(1, 10), makeEdits, 50);
}

function pddlObjects(count) {
  const domain = scratchFile("domain.pddl", inputs.PDDL_DOMAIN);
  const problem = scratchFile("problem.pddl", inputs.pddlProblem(count));
  return { plan: command("plan", "--pddl", domain, problem) };
}

function scriptLines(count) {
  const script = scratchFile("script.jsonl", inputs.script(count));
  return { run: command("run", worldFile(field(100, 30)), "--script", script, ...ONE_THREAD) };
}

const SUBJECTS = [
  ["Objects", 5000, worldOf(inputs.objects)],
  ["Types", 400, worldOf(inputs.types)],
  ["Events", 1000, worldOf(inputs.events)],
  ["Reactions", 500, worldOf(inputs.reactions)],
  ["Pairs of a relation", 20_000, worldOf(inputs.relations)],
  ["Steps in beats", 100, worldOf(inputs.arcSteps, { run: play })],
  ["Steps in a chain", 100, worldOf(inputs.chainedSteps, { run: play, plan })],
  ["Zones", 4000, worldOf(inputs.zones)],
  ["Crowds", 500, worldOf(inputs.crowds)],
  ["Obstacles", 500, worldOf(inputs.obstacles)],
  ["Points of one obstacle", 10_000, worldOf(inputs.obstaclePoints)],
  ["Points of one zone", 10_000, worldOf(inputs.zonePoints)],
  ["GeoJSON features", 1000, (count) => ({ import: importMap(inputs.geojson(count)) })],
  ["Tiled tiles", 20_000, (count) => ({ import: importMap(inputs.tiled(count)) })],
  ["PDDL objects", 10_000, pddlObjects],
  ["Script lines", 5000, scriptLines],
  ["Operations of a patch", 1000, patchOperations],
  ["Revisions", 500, history],
];

const ratio = (small, large) => (small > 0 ? (large / small).toFixed(1) : "");

for (const [subject, size, costsAt] of SUBJECTS.filter(([name]) => PATTERN.test(name))) {
  const small = await costsAt(size);
  const large = await costsAt(size * FACTOR);
  const rows = Object.keys(small).map((job) => ({
    Job: job,
    "Time, s": small[job].seconds.toFixed(3),
    "Larger, s": large[job].seconds.toFixed(3),
    "Time ratio": ratio(small[job].seconds, large[job].seconds),
    "Memory, MB": small[job].megabytes.toFixed(0),
    "Larger, MB": large[job].megabytes.toFixed(0),
    "Memory ratio": ratio(small[job].megabytes, large[job].megabytes),
  }));
  printTable(`${subject}: ${size} and ${size * FACTOR}`, rows);
}
