// Plays the example worlds `town` and `village`. They stay paused and are stepped, so a slow machine sees the same.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { until } from "../daemon/support.mjs";
import {
  button,
  colorsIn,
  launchBrowser,
  metresBetween,
  openViewer,
  pictureAt,
  placeOf,
  requestAfter,
  seeFromAbove,
  servePaused,
} from "./support.mjs";

const WINDOW = { width: 1000, height: 700, deviceScaleFactor: 0.5, hasTouch: true };

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

async function openWorld(context, world) {
  const { daemon, client, scene } = await servePaused(context, world, [], "all");
  const page = await openViewer(browser, `${daemon.url}/?world=${world}`, WINDOW);
  context.after(() => page.close());
  await pictureAt(page, 0);
  return { client, scene, page };
}

async function settle(page, client) {
  await pictureAt(page, (await client.must("status")).tick);
}

/** Steps the world until its trace has a record that passes a test. */
function stepUntil(client, test) {
  return until(async () => {
    await client.must("step", { ticks: 2 });
    return client.records.find(test);
  }, `a record with ${test}`);
}

function startOf(event, actor) {
  return (record) =>
    record.kind === "start" && record.event === event && record.holds.includes(actor);
}

function gestureOf(client, kind) {
  return until(
    () => client.records.find((record) => record.kind === "gesture" && record.text === kind),
    kind,
  );
}

function mouseOf(page) {
  return {
    async press({ x, y }) {
      await page.mouse.move(x, y);
      await page.mouse.down();
    },
    move: ({ x, y }) => page.mouse.move(x, y),
    lift: () => page.mouse.up(),
    tap: ({ x, y }) => page.mouse.click(x, y),
  };
}

async function fingerOf(page) {
  const screen = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    press: (point) => send("touchStart", point),
    move: (point) => send("touchMove", point),
    lift: () => send("touchEnd"),
    tap: ({ x, y }) => page.touchscreen.tap(x, y),
  };
}

async function drag(pointer, [from, ...rest]) {
  await pointer.press(from);
  for (const point of rest) {
    await pointer.move(point);
  }
  await pointer.lift();
}

test("town: a player walks, fires a warning shot, and is remembered for it", async (context) => {
  const { client, scene, page } = await openWorld(context, "town");
  await page.getByLabel("Play as").selectOption("robin");
  const panel = page.getByRole("region", { name: "Playing" });
  await panel.waitFor();
  await settle(page, client);

  const start = await placeOf(client, "robin");
  const ahead = await requestAfter(page, "walk", () => page.keyboard.down("w"));
  await client.must("step", { ticks: 20 });
  const halt = await requestAfter(page, "walk", () => page.keyboard.up("w"));
  const [x, y] = await placeOf(client, "robin");
  const radians = (ahead.heading * Math.PI) / 180;
  assert.ok((x - start[0]) * Math.cos(radians) + (y - start[1]) * Math.sin(radians) > 0.5);
  assert.equal(halt.heading, undefined);
  // The key stays down until it is sent, since a newer walk replaces one that still waits.
  await page.keyboard.down("Shift");
  const left = await requestAfter(page, "walk", () => page.keyboard.down("ArrowLeft"));
  await requestAfter(page, "walk", () => page.keyboard.up("ArrowLeft"));
  await page.keyboard.up("Shift");
  assert.deepEqual([left.heading, left.pace], [(ahead.heading + 90) % 360, "run"]);

  await settle(page, client);
  const clear = await page.locator(".picture").boundingBox();
  const behind = [clear.x + clear.width / 2, clear.y + clear.height * 0.8];
  const { to } = await requestAfter(page, "walk", () => page.mouse.click(...behind));
  assert.ok(metresBetween(to, [x, y]) > 1);
  await until(async () => {
    await client.must("step", { ticks: 5 });
    return metresBetween(to, await placeOf(client, "robin")) < 0.6;
  }, "Robin to arrive");

  // The second request follows the answer to the first, after which the numbers hold still.
  for (const _request of [1, 2]) {
    await requestAfter(page, "offers", () => undefined);
  }
  const shot = panel.getByRole("button", { name: "Fire a warning shot" });
  await requestAfter(page, "step", async () =>
    page.keyboard.press(await shot.locator("kbd").textContent()),
  );
  await stepUntil(client, startOf("Shoot", "robin"));
  await stepUntil(client, startOf("Panic", "tobias"));

  const tobias = scene.objects.findIndex(({ name }) => name === "tobias");
  for (let id = 0; id <= tobias; id++) {
    await page.keyboard.press("n");
  }
  const memory = page.getByRole("article").filter({ hasText: "Robin" });
  assert.match(await memory.textContent(), /▲.*Did Shoot/);
  assert.deepEqual(page.errors, []);
});

async function playGestures(context, pointerOf) {
  const { client, scene, page } = await openWorld(context, "village");
  await page.getByRole("button", { name: "Hand", pressed: true }).waitFor();
  await button(page, "Fold the card away").click();
  const locate = await seeFromAbove(page, scene.ground.size, 0);
  const find = async (name) => locate(await placeOf(client, name));
  const thing = (name) =>
    client
      .pushes("things")
      .at(-1)
      .things.find((each) => each.name === name);
  const basin = scene.ground.obstacles.find(({ look }) => look?.model === "fountain").polygon;
  const fountain = [0, 1].map(
    (axis) => basin.reduce((sum, corner) => sum + corner[axis], 0) / basin.length,
  );

  const pointer = await pointerOf(page);
  await requestAfter(page, "grasp", async () => pointer.press(await find("bragg")));
  await requestAfter(page, "carry", () => pointer.move(locate(fountain)));
  await requestAfter(page, "step", () => pointer.lift());
  await stepUntil(client, startOf("Splash", "bragg"));
  assert.ok(metresBetween(await placeOf(client, "bragg"), fountain) < 0.5);

  await settle(page, client);
  await pointer.tap(await find("lamp"));
  assert.equal((await gestureOf(client, "touch")).object, "lamp");
  await stepUntil(client, () => thing("lamp")?.posture === "lit");

  // Each gesture lands where it is aimed only if those before it left the camera alone.
  const [lawn, path] = [
    [24, 3],
    [16, 3],
  ];
  // The page steps a paused world after a gesture, and `settle` must not come between the two.
  const dragAndStep = (pixels) => requestAfter(page, "step", () => drag(pointer, pixels));
  const bone = await button(page, "Bone").boundingBox();
  await dragAndStep([{ x: bone.x + 20, y: bone.y + 20 }, locate(lawn)]);
  const { object: added } = await gestureOf(client, "add");
  await settle(page, client);
  assert.ok(metresBetween(await placeOf(client, added), lawn) < 0.5);
  await dragAndStep([locate(lawn), locate(path)]);
  await until(
    () =>
      metresBetween([thing(added).x, thing(added).y], path) < 0.5 &&
      thing(added).footing === "ground",
  );

  const hasInk = async (point) => {
    await settle(page, client);
    const { x, y } = locate(point);
    const colors = await colorsIn(page, { x: x - 8, y: y - 8, width: 16, height: 16 });
    return colors.some(([red, green, blue]) => red > 200 && green < 120 && blue > 120);
  };
  await button(page, "Draw").click();
  await dragAndStep(
    [
      [22, 6],
      [25, 4],
      [28, 4],
    ].map(locate),
  );
  const { points } = await gestureOf(client, "line");
  assert.ok(metresBetween(points.at(-1), [28, 4]) < 0.5);
  assert.ok(await hasInk([26.5, 4]));
  await client.must("draw", {
    points: [
      [22, 2.5],
      [28, 2.5],
    ],
  });
  await client.must("step");
  assert.ok(await hasInk([25, 2.5]), "another player's line shows");
  await client.must("step", { ticks: 160 });
  assert.ok(!(await hasInk([25, 2.5])), "and then fades");
  assert.deepEqual(page.errors, []);
}

test("village: the four gestures by mouse", (context) => playGestures(context, mouseOf));
test("village: the four gestures by touch", (context) => playGestures(context, fingerOf));
