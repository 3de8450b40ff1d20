// The Stage tab. Each test goes on with the world that the one before has left.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { add, edit } from "../daemon/editing.mjs";
import { Client, startDaemon, until } from "../daemon/support.mjs";
import { allSaved, pressKeys } from "./eventing.mjs";
import { importViewerModules } from "./modules.mjs";
import {
  buildSquare,
  dragBetween,
  dragFromPalette,
  dragOnPlan,
  GROUND,
  outlineCrowd,
  pixelOf,
  placeActors,
  planOf,
  propertiesOf,
  takeTool,
  typeInto,
} from "./staging.mjs";
import {
  button,
  launchBrowser,
  metresBetween,
  openViewer,
  pictureAt,
  seeFromAbove,
  withoutWebGL,
} from "./support.mjs";

const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.5 };
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"></svg>';

test("the Stage tab", async (t) => {
  const [daemon, browser] = await Promise.all([startDaemon([]), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), daemon.stop()]));
  const client = await Client.connect(daemon);
  await client.must("create_world", { world: "square" });
  await client.must("join", { world: "square", stream: "none" });
  await client.must("pause");
  await client.must("reset");
  const address = `${daemon.url}/?world=square&tab=Stage`;
  const page = await openViewer(browser, address, { ...WINDOW, prepare: withoutWebGL });
  const properties = propertiesOf(page);

  const file = async () => (await client.must("document")).document;
  /** Waits until a part of the world file is as some JSON says, and the page knows it. */
  const becomes = async (partOf, json) => {
    const part = async () => partOf(await file()) ?? null;
    await until(async () => isDeepStrictEqual(await part(), JSON.parse(json))).catch(() => {});
    assert.deepEqual(await part(), JSON.parse(json));
    await allSaved(page);
  };
  const press = (...keys) => pressKeys(page, ...keys);
  const click = async (x, y, options) =>
    page.mouse.click(...(await pixelOf(page, [x, y])), options);
  const choose = (name) => button(page.getByRole("list", { name: "Outline" }), name).click();
  const places = ({ objects }) => [objects.ann?.at ?? null, objects.bob?.at ?? null];

  await t.test("goes from an empty world to a square with a living crowd", async () => {
    await page.getByRole("heading", { name: "An empty stage" }).waitFor();
    await buildSquare(page);
    await placeActors(page);
    await outlineCrowd(page, 12);
    await becomes(({ objects }) => objects.extra?.count, "12");
    await becomes(({ objects }) => objects.ann, '{"type": "hero", "at": [10, 3]}');
    await becomes(
      ({ ground }) => ground.obstacles.building3.polygon,
      "[[0, 4], [6, 4], [6, 22], [0, 22]]",
    );
    await until(async () => (await client.ask("inspect", { object: "extra_12" })).object);
    await client.must("step", { ticks: 60 });
    await properties.getByText(/: [1-9]\d* now/).waitFor();
    const wandering = properties.getByRole("meter", { name: "wander now" });
    await until(async () => Number(await wandering.getAttribute("value")) > 0);
  });

  await t.test("sets a crowd's mix, day and pace, and copies and deletes it whole", async () => {
    await properties.getByRole("slider", { name: "talk" }).fill("50");
    const mix = '{"wander": 40, "talk": 65, "group": 5, "look": 20}';
    await becomes(({ crowds }) => crowds.crowd.mix, mix);
    await properties.getByLabel("Members").selectOption("Static");
    await properties.getByRole("slider", { name: "Walking speed" }).fill("2");
    await button(properties, "Add a shift").click();
    await typeInto(page, "From", "11:00");
    await properties.getByRole("combobox", { name: "Add an activity" }).click();
    const option = (name) => page.getByRole("option", { name });
    await option(/^rest/).waitFor();
    assert.equal(await option(/^Steal/).count(), 0);
    await option(/^rest/).click();
    await becomes(({ crowds }) => crowds.crowd.shifts?.evening.mix.rest, "22.9");
    await becomes(({ crowds }) => [crowds.crowd.members, crowds.crowd.mix], `["static", ${mix}]`);
    await becomes(({ objects }) => objects.extra.speed, '{"between": [1.74, 2.26]}');
    await until(async () => {
      await client.must("step", { ticks: 20 });
      return (await client.must("inspect", { object: "crowd" })).object.crowd.mix === "evening";
    });

    const before = JSON.stringify(await file());
    await button(properties, "Duplicate").click();
    await becomes(
      ({ crowds, objects, zones }) => [
        crowds.crowd2?.zone,
        objects.extra2?.in,
        zones.crowd_area2?.polygon[0],
      ],
      '["crowd_area2", "crowd_area2", [13, 5]]',
    );
    await button(properties, "Delete").click();
    await becomes((all) => all, before);
  });

  await t.test("moves, turns, copies and deletes many at once, each as one undo", async () => {
    await dragOnPlan(page, [8, 1], [22, 5]);
    await properties.getByRole("heading", { name: "2 selected" }).waitFor();
    await dragOnPlan(page, [10, 3], [12, 2]);
    await press("ArrowUp");
    await becomes(places, "[[12, 2.5], [22, 2.5]]");
    await typeInto(page, "Turn by", "180");
    await becomes(
      ({ objects }) => objects.ann,
      '{"type": "hero", "at": [22, 2.5], "heading": 180}',
    );
    await press("Control+z", "Control+z", "Control+z");
    await becomes(places, "[[10, 3], [20, 3]]");

    await click(10, 3);
    await page.keyboard.down("Shift");
    await click(3, 10);
    await page.keyboard.up("Shift");
    await press("Control+c");
    await page.mouse.move(...(await pixelOf(page, [30, 12.5])));
    await press("Control+v");
    await becomes(
      ({ objects, ground }) => [objects.ann2?.at, ground.obstacles.building4?.polygon[0]],
      "[[35, 3], [25, 4]]",
    );
    await edit(
      client,
      add("/relations", { friend_of: JSON.parse('[["ann", "bob"], ["ann2", "bob"]]') }),
    );
    await edit(client, add("/objects/ann2/title", "Twin"));
    await planOf(page).getByText("Twin").waitFor();
    await press("Delete");
    await becomes(
      ({ objects, ground, relations }) => [!objects.ann2, !ground.obstacles.building4, relations],
      '[true, true, {"friend_of": [["ann", "bob"]]}]',
    );
  });

  await t.test("draws walls and polygons, reshapes them, and refuses a knot", async () => {
    const wall = ({ ground }) => ground.obstacles.wall?.polygon;
    await press("w");
    await click(34, 2);
    await click(38, 2);
    await click(38, 8, { clickCount: 2 });
    await typeInto(page, "Thickness", "1");
    await dragOnPlan(page, [38, 8], [38, 12]);
    await becomes(wall, "[[34, 1.5], [38.5, 1.5], [38.5, 12], [37.5, 12], [37.5, 2.5], [34, 2.5]]");

    const zone = ({ zones }) => zones.zone?.polygon;
    await takeTool(page, "Zone");
    await press("Space", "Shift+ArrowRight", "Space", "Shift+ArrowUp", "Space", "Enter");
    await becomes(zone, "[[20, 15], [25, 15], [25, 20]]");
    await click(21, 16, { clickCount: 2 });
    await dragOnPlan(page, [21, 16], [20, 20]);
    await dragOnPlan(page, [25, 17.5], [27, 17]);
    await becomes(zone, "[[20, 15], [27, 15], [27, 20], [20, 20]]");
    await dragOnPlan(page, [20, 20], [29, 17]);
    await page.getByText("The sides of a shape cannot cross each other.").waitFor();
    await becomes(zone, "[[20, 15], [27, 15], [27, 20], [20, 20]]");
  });

  await t.test("places by keyboard, and keeps what is in use", async () => {
    await page.getByRole("searchbox", { name: "Search actors and things" }).fill("stall");
    await press("Enter", "r");
    await becomes(
      ({ objects }) => objects.vendor_stand,
      '{"type": "vendor_stand", "at": [20, 15], "heading": 15}',
    );
    const steps = { hello: { event: "Say", cast: { who: "bob" }, with: { line: "Hello" } } };
    await edit(client, add("/arcs/greeting", { steps }));
    await choose("bob");
    await press("Delete");
    await page.getByText(/Arc greeting/).waitFor();
    await becomes(places, "[[10, 3], [20, 3]]");
  });

  await t.test("scales a floor plan by two points", async () => {
    await press("Escape");
    const upload = (name, mimeType, text) =>
      properties
        .locator("[type=file]")
        .setInputFiles({ name, mimeType, buffer: Buffer.from(text) });
    await upload("notes.png", "image/png", "no picture");
    await properties.getByText("notes.png is not a picture").waitFor();
    await upload("plan.svg", "image/svg+xml", PICTURE);
    await page.getByText("Click two points").waitFor();
    await dragOnPlan(page, [5, 5], [25, 5]);
    await page.getByLabel("Real distance").fill("10");
    await press("Enter");
    await becomes(({ ground }) => ground.tracing?.size.map(Math.round), "[20, 15]");
    assert.deepEqual(page.errors, []);
    await page.close();
  });

  await t.test("shows a colleague that plan, and works in the 3D view too", async () => {
    await client.must("reset");
    const other = await openViewer(browser, address, WINDOW);
    await planOf(other).locator("image").waitFor();
    const pixelInView = await seeFromAbove(other, GROUND, 0);
    const inView = (point) => Object.values(pixelInView(point));
    const isCartNear = async (point) => {
      const { cart } = (await file()).objects;
      return cart && metresBetween(cart.at, point) < 1;
    };
    await dragFromPalette(other, "Cart", inView([10, 12]));
    await until(() => isCartNear([10, 12]));
    const selected = (name) =>
      button(other.getByRole("list", { name: "Outline" }), name).and(
        other.locator("[aria-current=true]"),
      );
    // Until the 3D view has the cart, a click there selects nothing.
    await until(async () => {
      await other.mouse.click(...inView([10, 12]));
      return selected("cart").isVisible();
    });
    await pictureAt(other, 0);
    await dragBetween(other, inView([10, 12]), inView([9, 17]));
    await until(() => isCartNear([9, 17]));
    await other.mouse.click(...inView([28, 24]));
    await selected("building2").waitFor();
    assert.deepEqual(other.errors, []);
  });
});

test("a wall is known again from its outline, open or closed", async () => {
  const { shapes } = await importViewerModules(["./editors/stage/shapes"]);
  const spine = JSON.parse("[[1, 1], [9, 2], [8, 7.5], [2.25, 6]]");
  for (const line of [spine, spine.toReversed()]) {
    for (const isClosed of [false, true]) {
      const region = shapes.regionOfWall({ spine: line, thickness: 0.4, isClosed });
      const wall = shapes.wallOf(region);
      assert.equal(shapes.flawOf(region), undefined);
      assert.deepEqual(wall, { spine: line, thickness: 0.4, isClosed });
    }
  }
  assert.equal(shapes.wallOf([spine]), undefined);
});
