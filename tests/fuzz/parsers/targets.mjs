// The fuzzers, and the command line that starts each.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { letterSeeds } from "./letter_seeds.mjs";
import { geojsonSeeds, tiledSeeds } from "./map_seeds.mjs";
import * as seeds from "./seeds.mjs";

const DIVIDER = Buffer.from("\n--\n");
const PHRASES = ["format/phrase", "format/tree", "model"];

// `sources` are the folders of server/ whose words make up the dictionary. `runs` is for the tests.
export const TARGETS = {
  frame: { seeds: seeds.frameSeeds, sources: [], runs: 5000 },
  geojson: { seeds: geojsonSeeds, sources: ["format/map"], runs: 200 },
  letter: { seeds: letterSeeds, sources: [], runs: 1000 },
  patch: { seeds: seeds.patchSeeds, sources: ["format/edit"], runs: 2000 },
  pddl: { seeds: seeds.pddlSeeds, sources: ["format/pddl"], runs: 2000 },
  phrase: { seeds: seeds.phraseSeeds, sources: PHRASES, runs: 400 },
  request: {
    seeds: seeds.requestSeeds,
    sources: ["format", "format/section", "net/lobby", "net/desk", "net/stage", "net/takes"],
    runs: 1000,
  },
  script: { seeds: seeds.scriptSeeds, sources: ["format", "net/lobby"], runs: 2000 },
  take: { seeds: seeds.takeSeeds, sources: ["format/take"], runs: 300 },
  tiled: { seeds: tiledSeeds, sources: ["format/map"], runs: 300 },
  world: {
    seeds: seeds.worldSeeds,
    sources: ["format", "format/json", "format/section", ...PHRASES],
    runs: 200,
  },
};

function writeSeeds(inputs, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const bytesOf = (part) =>
    Buffer.from(typeof part === "string" || Buffer.isBuffer(part) ? part : JSON.stringify(part));
  inputs.forEach((parts, number) => {
    const pieces = parts.flatMap((part) => [DIVIDER, bytesOf(part)]).slice(1);
    writeFileSync(join(folder, String(number)), Buffer.concat(pieces));
  });
}

/** The short strings of the reader's source, the words of the seeds, and some awkward numbers. */
function writeDictionary(sources, inputs, path) {
  const code = sources.flatMap((folder) => seeds.readFolder(join("server", folder), ".c"));
  const texts = inputs.flat().filter((part) => typeof part === "string");
  const words = new Set([
    ...(code.join("").match(/(?<=[ ({]")[\w:<>=!+.?-]{1,24}(?=")/g) ?? []),
    ...(texts.join(" ").match(/\b[A-Za-z_]{2,24}\b/g) ?? []).slice(0, 2000),
    ...["-1", "0.001", "65536", "2147483648", "4294967295", "1e39", "1e308", "nan", "inf"],
  ]);
  writeFileSync(path, [...words].map((word) => `"${word}"\n`).join(""));
}

/**
 * Returns the program and its arguments. It starts from the seeds and from the inputs that once
 * showed a fault. It adds to the folder `corpus`, and saves an input that fails in the build.
 */
export function prepare(build, name, corpus) {
  const folder = join(build, "inputs", name);
  const findings = join(seeds.ROOT, "tests/fuzz/parsers/findings", name);
  const inputs = TARGETS[name].seeds();
  writeSeeds(inputs, join(folder, "seeds"));
  writeDictionary(TARGETS[name].sources, inputs, join(folder, "dictionary"));
  mkdirSync(corpus, { recursive: true });
  return [
    join(build, "tests/fuzz/parsers", `${name}_fuzz`),
    ...[corpus, join(folder, "seeds"), findings].filter(existsSync),
    `-dict=${join(folder, "dictionary")}`,
    `-artifact_prefix=${folder}/`,
    "-timeout=120",
    "-reload=0",
  ];
}
