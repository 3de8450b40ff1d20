// The story of the previs page, from its own table, among 2,000 extras in a real square.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { scratchFile, walkon } from "../daemon/support.mjs";
import { read } from "./pages.mjs";
import { SENATE_SQUARE } from "./props.mjs";

const SQUARE = "Senaatintori";
const CAST = { hero: { type: "hero", at: [430, 425] }, thief: { type: "thief", at: [450, 430] } };
const NEARBY = [442, 412];
const ROW = /^ +\| (\d) \| (\w+) \| (.+) \|(.*)\|$/gm;

function stepsOf(page, crowd) {
  const { events } = JSON.parse(read("server/worlds/standard.json"));
  const steps = Array.from(page.matchAll(ROW), ([, beat, event, cast, also]) => {
    const roles = Object.keys(events[event].roles);
    const names = cast.split(", ").map((name) => /`(.*)`/.exec(name)?.[1] ?? crowd);
    const step = {
      event,
      beat: Number(beat),
      cast: Object.fromEntries(names.map((name, i) => [roles[i], name])),
      at: /Pinned to\*\* `(\w+)`/.exec(also)?.[1],
      ends_with: /Ends with\*\* (\w+)/.exec(also)?.[1],
      with: also.includes("A place nearby") ? { to: NEARBY } : undefined,
    };
    return [event, step];
  });
  return Object.fromEntries(steps);
}

test("the previs page's theft ends just short of 90 s", (t) => {
  if (!existsSync(SENATE_SQUARE)) {
    return t.skip("../shared/data/maps is absent");
  }
  const imported = walkon("import", SENATE_SQUARE, "-o", "-", "--people", "2000", "--in", SQUARE);
  const world = JSON.parse(imported.stdout);
  Object.assign(world.objects, CAST);
  const steps = stepsOf(read("docs/previs.md"), Object.keys(world.crowds)[0]);
  assert.equal(Object.keys(steps).length, 6);
  const path = scratchFile("square.json", { ...world, arcs: { theft: { steps } } });
  const { stdout, stderr } = walkon("run", path, "--arc", "theft", "--threads", "1");
  const { arc, actors, ticks } = JSON.parse(stdout);
  assert.deepEqual({ arc, actors }, { arc: "done", actors: 2002 }, stderr);
  assert.ok(ticks / 20 > 80 && ticks / 20 <= 90, `it took ${ticks / 20} s`);
});
