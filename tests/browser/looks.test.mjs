// The compiler warns by the words of protocol/looks.json, so they must be those that are drawn.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, readProjectJson } from "../daemon/support.mjs";
import { importViewerModules } from "./modules.mjs";

const { models, choices, other_keys: otherKeys } = readProjectJson("protocol/looks.json");
const { surfaces, obstacles, things, stall, props, looks } = await importViewerModules([
  "./set/surfaces",
  "./set/obstacles",
  "./set/things",
  "./set/stall",
  "./figures/props",
  "./figures/looks",
]);

const assertSameWords = (listed, drawn) => assert.deepEqual(new Set(listed), new Set(drawn));

test("looks.json has the viewer's models", () => {
  assertSameWords(models.ground, Object.keys(surfaces.SURFACES));
  assertSameWords(models.obstacle, Object.keys(obstacles.BUILDERS));
  assertSameWords(models.thing, Object.keys(things.MODELS));
  assertSameWords(models.prop, props.PROP_NAMES);
  assertSameWords(
    models.figure.filter((model) => looks.isDog({ model })),
    ["dog"],
  );
});

test("looks.json has the viewer's choices", () => {
  const drawn = { ...looks.STYLES, goods: Object.keys(stall.GOODS) };
  assertSameWords(Object.keys(choices), Object.keys(drawn));
  for (const [key, words] of Object.entries(drawn)) {
    assertSameWords(choices[key], words);
  }
});

test("looks.json has the keys that the viewer reads", () => {
  const source = ["set", "things", "figures"]
    .map((name) => join(ROOT, "web-client/src", name))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".ts"))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  const read = source.match(/(?<=\blook(?:\??\.|(?:Word|Size|Color)\([\w.]+, "))\w+/g);
  assertSameWords(["model", ...Object.keys(choices), ...otherKeys], read);
});
