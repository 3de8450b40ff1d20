// Trains that run off the ground and back. None of it needs a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importViewerModules } from "./modules.mjs";

const { trains } = await importViewerModules(["./things/trains"]);

/** Three cars, 36 m in all, that head east from the middle of 100 m. */
function layLine() {
  const thing = { name: "local", type: "train", look: {}, at: [50, 10] };
  const polygon = [32, 68, 68, 32].map((x, corner) => [x, corner < 2 ? 9 : 11]);
  const world = {
    scene: { ground: { obstacles: [{ polygon, height: 1, object: "local" }] }, objects: [thing] },
    bounds: { left: 0, right: 100, bottom: 0, top: 20 },
    mirror: { idOf: () => 0 },
    thingOf: () => thing,
    things: new Map(),
  };
  const line = new trains.Trains(world);
  const cars = line.object.children[0].children;
  /** Returns how far each car that is seen lies ahead of the train's place. */
  return (posture, ...times) => {
    world.things.set(0, { posture });
    for (const seconds of times) {
      line.update(seconds);
    }
    return cars.filter((car) => car.visible).map((car) => car.position.x);
  };
}

const IN_PLACE = [-12, 0, 12];

test("a train gathers speed, loses each car at the ground's edge, and backs in again", () => {
  const show = layLine();
  assert.deepEqual(show("open", 0, 1), IN_PLACE);
  assert.deepEqual(show("away", 4, 7), [5, 17, 29]);
  assert.deepEqual(show("away", 7, 7), [5, 17, 29], "a pause stops it");
  assert.deepEqual(show("away", 10), [26.25, 38.25]);
  assert.deepEqual(show("away", 13), []);
  assert.deepEqual(show(null, 16, 19), [5, 17, 29]);
  assert.deepEqual(show(null, 22, 25), IN_PLACE);
});

test("after a jump it is where its posture says, even if that is told late", () => {
  const show = layLine();
  assert.deepEqual(show(null, 60), IN_PLACE);
  assert.deepEqual(show("away", 60), []);
  assert.deepEqual(show("open", 20), IN_PLACE);
});
