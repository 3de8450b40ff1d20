// The compiler warns by the words of protocol/looks.json, so they must be those that are drawn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readProjectJson } from "../daemon/support.mjs";
import { importViewerModules } from "./modules.mjs";

const { models, choices } = readProjectJson("protocol/looks.json");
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
