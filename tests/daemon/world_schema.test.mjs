// The world file's schema against the worlds, and against the compiler.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, readProjectJson, requirePackage, scratchFile, walkon } from "./support.mjs";

const SAMPLER = "tests/unit/format/sampler.json";
// Nothing like any key, so that the compiler lists them all.
const STRAY_KEY = "zzzzzzzzzzzz";

const Ajv = requirePackage("ajv");
const ajv = new Ajv({ allowUnionTypes: true });
const schema = readProjectJson("protocol/world.schema.json");
ajv.addSchema(schema);

const part = (path) => path.split("/").reduce((parent, key) => parent[key], { "#": schema });
const fits = (path, value) => ajv.validate(schema.$id + path, value);

/** Yields each record, table and list, with its pointer and the path of its part of the schema. */
function* containers(value, pointer = "", path = "#") {
  const { $ref, allOf, anyOf, items, properties, additionalProperties } = part(path);
  if (typeof value !== "object" || value === null) {
    return;
  }
  if ($ref || allOf) {
    yield* containers(value, pointer, $ref ?? `${path}/allOf/0`);
  } else if (anyOf) {
    const choice = anyOf.map((_, i) => `${path}/anyOf/${i}`).find((one) => fits(one, value));
    yield* containers(value, pointer, choice);
  } else if (items || properties || additionalProperties) {
    yield { value, pointer, path };
    const shared = items ? "items" : "additionalProperties";
    for (const [key, child] of Object.entries(value)) {
      const step = properties ? `properties/${key}` : shared;
      yield* containers(child, `${pointer}/${key}`, `${path}/${step}`);
    }
  }
}

const isRecord = ({ path }) => "properties" in part(path);

function* recordPaths(path = "#") {
  const value = part(path);
  if (value?.additionalProperties === false) {
    yield path;
  }
  for (const key of value instanceof Object ? Object.keys(value) : []) {
    yield* recordPaths(`${path}/${key}`);
  }
}

const WORLDS = readdirSync(join(ROOT, "server/worlds"))
  .filter((name) => name.endsWith(".json"))
  .map((name) => `server/worlds/${name}`);

for (const path of [...WORLDS, SAMPLER]) {
  test(`${path} fits the schema`, () => {
    assert.ok(fits("", readProjectJson(path)), ajv.errorsText());
  });
}

test("the schema and the compiler know the same keys in every record", () => {
  const world = readProjectJson(SAMPLER);
  const found = [...containers(world)].filter(isRecord);
  assert.deepEqual(new Set(found.map(({ path }) => path)), new Set(recordPaths()));

  for (const { value } of found) {
    value[STRAY_KEY] = 1;
  }
  const lines = walkon("check", scratchFile("stray.json", world)).stderr.split("\n");
  for (const { pointer, path } of found) {
    const line = lines.find((one) => one.includes(`: ${pointer}/${STRAY_KEY}: unknown key`));
    assert.ok(line, `the compiler takes any key at ${pointer}`);
    const known = line.split("choose from ")[1].replaceAll("'", "").split(", ");
    assert.deepEqual(known.sort(), Object.keys(part(path).properties).sort(), pointer);
  }
});

test("a key of a record may be null unless it is required", () => {
  for (const path of recordPaths()) {
    const { properties, required = [] } = part(path);
    for (const key of Object.keys(properties)) {
      assert.equal(
        fits(`${path}/properties/${key}`, null),
        !required.includes(key),
        `${path} ${key}`,
      );
    }
  }

  const world = readProjectJson(SAMPLER);
  for (const { value, path } of [...containers(world)].filter(isRecord)) {
    for (const key of Object.keys(part(path).properties)) {
      value[key] ??= null;
    }
  }
  assert.ok(fits("", world), ajv.errorsText());
  const { status, stderr } = walkon("check", scratchFile("nulls.json", world));
  assert.deepEqual([status, stderr], [0, ""]);
});

test("the schema and the compiler take null in the same tables and lists", () => {
  const world = readProjectJson(SAMPLER);
  const trials = new Map();
  for (const { value, pointer, path } of [...containers(world)].filter((one) => !isRecord(one))) {
    const [key, kept] = Object.entries(value)[0] ?? [];
    if (key !== undefined && !trials.has(path)) {
      value[key] = null;
      const file = scratchFile(`null_${trials.size}.json`, world);
      trials.set(path, { file, pointer, key, isFit: fits("", world) });
      value[key] = kept;
    }
  }
  const lines = walkon("check", ...[...trials.values()].map(({ file }) => file)).stderr.split("\n");
  // Faults elsewhere are of names that the null has taken away.
  const isRefused = ({ file, pointer, key }) =>
    lines.some(
      (line) =>
        line.startsWith(`${file}:`) &&
        [`: ${pointer}: `, `: ${pointer}/${key}`].some((place) => line.includes(place)),
    );
  const disputed = [...trials].filter(([, trial]) => trial.isFit === isRefused(trial));
  assert.deepEqual(
    disputed.map(([path]) => path),
    [],
  );
  assert.deepEqual(new Set([...trials.values()].map(({ isFit }) => isFit)), new Set([true, false]));
});
