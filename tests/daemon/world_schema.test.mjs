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

/** Yields each record in `value`, with its pointer and the path of its part of the schema. */
function* records(value, pointer = "", path = "#") {
  const { $ref, allOf, anyOf, items, properties, additionalProperties } = part(path);
  if (typeof value !== "object" || value === null) {
    return;
  }
  if ($ref || allOf) {
    yield* records(value, pointer, $ref ?? `${path}/allOf/0`);
  } else if (anyOf) {
    const choice = anyOf.map((_, i) => `${path}/anyOf/${i}`).find((one) => fits(one, value));
    yield* records(value, pointer, choice);
  } else if (items || properties || additionalProperties) {
    if (properties) {
      yield { value, pointer, path };
    }
    const shared = items ? "items" : "additionalProperties";
    for (const [key, child] of Object.entries(value)) {
      const step = properties ? `properties/${key}` : shared;
      yield* records(child, `${pointer}/${key}`, `${path}/${step}`);
    }
  }
}

function* recordPaths(path = "#") {
  const value = part(path);
  if (value.additionalProperties === false) {
    yield path;
  }
  for (const key of typeof value === "object" ? Object.keys(value) : []) {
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
  const found = [...records(world)];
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
