// The real page, served by the real daemon, in Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, scratchFile, startDaemon, until } from "../daemon/support.mjs";
import {
  colorsIn,
  countColors,
  editorsLoaded,
  launchBrowser,
  openViewer,
  pictureAt,
  servePaused,
  withoutWebGL,
} from "./support.mjs";

// A coarse picture is quicker to draw, and the page is laid out the same.
const WINDOW = { width: 800, height: 500, deviceScaleFactor: 0.5 };
const NAME = "<b>Ann</b>";
const LINE = "<b>Hello</b> <img src=x>";

const YARD = {
  walkon: 1,
  title: "A <b>yard</b>",
  ground: {
    size: [20, 16],
    obstacles: {
      house: {
        polygon: [
          [2, 11],
          [12, 11],
          [12, 13],
          [6, 13],
          [6, 16],
          [2, 16],
        ],
        height: 6,
      },
    },
  },
  zones: {
    porch: {
      polygon: [
        [8, 6],
        [12, 6],
        [12, 10],
      ],
    },
  },
  objects: {
    ann: { type: "actor", title: NAME, at: [6, 5] },
    bob: { type: "actor", at: [17, 5] },
  },
  events: {
    Walk: { roles: { who: "actor" }, params: { to: "point" }, do: ["who: go_to to"] },
    Greet: { roles: { who: "actor" }, do: [`who: say "${LINE}" 10s`] },
  },
  arcs: {
    visit: {
      title: "The visit",
      beats: { 1: "Ann says hello", 2: "Ann walks on" },
      steps: {
        greet: { beat: 1, event: "Greet", cast: { who: "ann" } },
        walk: { beat: 2, event: "Walk", cast: { who: "ann" }, with: { to: [12, 5] } },
      },
    },
  },
};

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/** A daemon whose yard is paused at its start, and a way to open pages on it. */
async function serveYard(context) {
  const daemon = await startDaemon([scratchFile("yard.json", YARD)]);
  context.after(() => daemon.stop());
  const client = await Client.connect(daemon);
  await client.must("join", { world: "yard", stream: "json" });
  await client.must("pause");
  await client.must("reset");
  const open = (path = "/", prepare) => openPage(context, daemon.url + path, prepare);
  return { daemon, client, open };
}

async function openPage(context, url, prepare) {
  const page = await openViewer(browser, url, { ...WINDOW, prepare });
  context.after(() => page.close());
  return page;
}

function button(page, name) {
  return page.getByRole("button", { name });
}

test("the market is drawn, with no errors and nothing from another host", async (context) => {
  const daemon = await startDaemon();
  context.after(() => daemon.stop());
  const client = await Client.connect(daemon);
  await client.must("join", { world: "market", stream: "none" });
  const { tick } = await client.must("step");
  const page = await openPage(context, `${daemon.url}/?world=market`);
  await button(page, "Resume").waitFor();
  await page.keyboard.press("h");
  await pictureAt(page, tick);
  assert.ok((await countColors(page)) > 150);
  assert.deepEqual(page.errors, []);
  const hosts = new Set(page.addresses.map((address) => new URL(address).host));
  assert.deepEqual([...hosts], [new URL(daemon.url).host]);
});

test("one click plays a story to its end, and from a fresh world again", async (context) => {
  const { client, open } = await serveYard(context);
  const page = await open();
  await page.getByLabel("Speed").selectOption("8");
  const endings = () => client.records.filter(({ kind }) => kind === "arc");
  for (const plays of [1, 2]) {
    await button(page, "The visit").click();
    await until(() => endings().length === plays);
    await page.getByText("The end").waitFor();
  }
  const [first, second] = endings();
  assert.equal(first.outcome, "done");
  assert.equal(second.t, first.t);
  assert.deepEqual(page.errors, []);
});

test("a page that joins mid-story sees the same, and markup stays text", async (context) => {
  const { client, open } = await serveYard(context);
  const first = await open();
  await button(first, "The visit").waitFor();
  await client.must("play_arc", { arc: "visit" });
  const { tick } = await client.must("step", { ticks: 40 });
  const second = await open();
  for (const page of [first, second]) {
    await pictureAt(page, tick);
    assert.equal(await page.locator(".label .speech").textContent(), LINE);
    assert.equal(await page.locator(".label .name").textContent(), NAME);
    assert.equal(await page.locator("[aria-current=step]").textContent(), "Ann says hello");
    assert.equal(await page.locator("h1").textContent(), YARD.title);
    assert.equal(await page.locator("b, img[src=x]").count(), 0);
  }
  await button(second, "Stop").click();
  await first.getByText("Stopped").waitFor();
});

test("clicking a person inspects them, and they can be sent somewhere", async (context) => {
  const { client, open } = await serveYard(context);
  await client.must("play_arc", { arc: "visit" });
  const { tick } = await client.must("step", { ticks: 40 });
  const page = await open();
  await pictureAt(page, tick);
  const tag = await page.locator(".label .name").boundingBox();
  await page.mouse.click(tag.x + tag.width / 2, tag.y + tag.height + 50);
  const inspector = page.getByRole("complementary", { name: "Inspector" });
  await inspector.getByText("Greet", { exact: true }).waitFor();
  assert.equal(await inspector.getByRole("heading", { level: 2 }).textContent(), NAME);

  await button(page, "Send to").click();
  await page.getByRole("button", { name: "Top", exact: true }).click();
  await pictureAt(page, tick);
  await page.mouse.click(WINDOW.width * 0.35, WINDOW.height * 0.6);
  await button(page, "Resume").click();
  const order = await until(() => client.records.find(({ level }) => level === "command"));
  assert.deepEqual([order.event, order.cast], ["Walk", { who: "ann" }]);
});

test("dragging takes the camera from the story, and a button hands it back", async (context) => {
  const { client, open } = await serveYard(context);
  await client.must("play_arc", { arc: "visit" });
  const { tick } = await client.must("step", { ticks: 40 });
  const page = await open();
  await pictureAt(page, tick);
  await page.mouse.move(400, 200);
  await page.mouse.down();
  await page.mouse.move(500, 220, { steps: 3 });
  await page.mouse.up();
  await page.getByRole("button", { name: "Orbit", pressed: true }).waitFor();
  await button(page, "Back to the story").click();
  await page.getByRole("button", { name: "Story", exact: true, pressed: true }).waitFor();
});

test("the follow camera keeps up with a walker, and overlays come and go", async (context) => {
  const { client, open } = await serveYard(context);
  const page = await open();
  await pictureAt(page, 0);
  await page.keyboard.press("n");
  await page.keyboard.press("4");
  await pictureAt(page, 0);
  const tag = page.locator(".label .name").first();
  const start = await tag.boundingBox();
  await client.must("command", { event: "Walk", cast: { who: "ann" }, with: { to: [11, 4] } });
  const { tick } = await client.must("step", { ticks: 200 });
  await pictureAt(page, tick);
  const { object: ann } = await client.must("inspect", { object: "ann" });
  assert.ok(ann.x > 10);
  assert.ok(Math.abs((await tag.boundingBox()).x - start.x) < 5);

  for (const [overlay, text] of [
    ["Zones", "porch"],
    ["Levels", "highest first"],
  ]) {
    await button(page, overlay).click();
    await page.getByText(text).waitFor();
    await button(page, overlay).click();
    await page.getByText(text).waitFor({ state: "detached" });
  }
  assert.deepEqual(page.errors, []);
});

test("colours may be in any notation, and a look that is odd spoils nothing", async (context) => {
  const look = { top: "hsl(300 100% 50%)", hair: "no colour", height: "tall" };
  const file = scratchFile("odd.json", {
    walkon: 1,
    ground: { size: [9, 9], look: { model: "plain", color: "oklch(0.6 0.25 145)" } },
    objects: { ann: { type: "actor", at: [4, 4], look } },
  });
  const { daemon } = await servePaused(context, "odd", [file]);
  const page = await openPage(context, daemon.url);
  await button(page, "Resume").waitFor();
  for (const key of ["n", "4", "h"]) {
    await page.keyboard.press(key);
  }
  await pictureAt(page, 0);
  const colors = await colorsIn(page);
  assert.ok(
    colors.some(([red, green, blue]) => green > Math.max(red, blue) + 80),
    "the ground",
  );
  assert.ok(
    colors.some(([red, green, blue]) => Math.min(red, blue) > green + 80),
    "her top",
  );
  assert.deepEqual(page.errors, []);
});

test("it reconnects when the daemon comes back, even with another world", async (context) => {
  const { daemon, open } = await serveYard(context);
  const page = await open("/?world=yard");
  await pictureAt(page, 0);
  await editorsLoaded(page);
  await daemon.stop();
  await page.getByText("Reconnecting").waitFor();
  const field = { walkon: 1, title: "An empty field", ground: { size: [9, 9], look: "grass" } };
  const next = await startDaemon([scratchFile("field.json", field), "--port", `${daemon.port}`]);
  context.after(() => next.stop());
  await page.getByRole("heading", { name: field.title }).waitFor();
  await button(page, "Pause").click();
  await button(page, "Resume").waitFor();
  const witness = await Client.connect(next);
  const { status } = await witness.must("join", { world: "field", stream: "none" });
  await pictureAt(page, status.tick);
  assert.equal(new URL(page.url()).search, "?world=field");
  assert.deepEqual(
    page.errors.filter((error) => !/WebSocket|ERR_CONNECTION/.test(error)),
    [],
  );
});

test("an unknown world and a browser without WebGL are each explained", async (context) => {
  const { open } = await serveYard(context);
  const page = await open("/?world=nowhere", withoutWebGL);
  await page.getByText("no world called “nowhere”").waitFor();
  await page.getByRole("link", { name: YARD.title }).click();
  await page.getByText("needs WebGL 2").waitFor();
  assert.deepEqual(page.errors, []);
});
