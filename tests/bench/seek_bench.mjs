// Seeks in a ten-minute run of 2,000 actors, against replaying it from its start.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { field } from "../daemon/fixtures.mjs";
import { ROOT, scratchFile, scratchPath, walkon } from "../daemon/support.mjs";
import { printTable, seconds, verdict, withWorld } from "./daemon.mjs";

const ACTORS = 2000;
const TICKS = 12_000;
// Coprime with the keyframes' spacing, so that seeks land at every distance from one.
const EVERY_TICKS = 39;
const STRIDE = 131;
const TARGET_MS = 200;
const MAP = join(ROOT, "../shared/data/maps/helsinki-senate-square.geojson");

function listWorlds() {
  const worlds = { Wanderers: scratchFile("field.json", field(ACTORS, 64)) };
  if (existsSync(MAP)) {
    worlds.Helsinki = scratchPath("helsinki.json");
    walkon("import", MAP, "--people", String(ACTORS), "-o", worlds.Helsinki);
  } else {
    console.log("../shared/data/maps is absent, so there is no real place.\n");
  }
  return worlds;
}

async function runStraight(director) {
  await director.must("pause");
  await director.must("reset");
  const moments = [];
  while (moments.length * EVERY_TICKS < TICKS) {
    await director.must("step", { ticks: EVERY_TICKS });
    moments.push(await director.must("status", { hash: true }));
  }
  return moments;
}

/** The world runs on meanwhile, and each seek is timed until its frame has come. */
async function measure(world) {
  const director = await world.join({ stream: "none", trace: "none" });
  const moments = await runStraight(director);
  const { bytes } = await director.must("timeline");
  const viewer = await world.join({ stream: "packed" });
  await director.must("resume");
  const times = [];
  let wrongCount = 0;
  for (let i = 0; i < moments.length; i++) {
    const { tick, hash } = moments[(i * STRIDE) % moments.length];
    const start = seconds();
    await viewer.must("seek", { tick });
    times.push((seconds() - start) * 1000);
    wrongCount += (await viewer.must("status", { hash: true })).hash !== hash;
  }
  times.sort((a, b) => a - b);

  await director.must("pause");
  const start = seconds();
  await director.must("replay", { tick: TICKS });
  await director.push("job", ({ state }) => state === "done");
  return {
    Seeks: times.length,
    "Median, ms": times[times.length >> 1].toFixed(0),
    "Slowest, ms": times.at(-1).toFixed(0),
    "Wrong hashes": wrongCount,
    "History, MB": (bytes / 2 ** 20).toFixed(0),
    "From the start, ms": ((seconds() - start) * 1000).toFixed(0),
    Target: verdict(`under ${TARGET_MS} ms`, times.at(-1) < TARGET_MS && wrongCount === 0),
  };
}

const rows = [];
for (const [name, path] of Object.entries(listWorlds())) {
  rows.push({ World: name, ...(await withWorld(path, measure)) });
}
printTable(`Seeks in ten minutes of ${ACTORS} actors`, rows);
