// A world that is too large to stream whole, in Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { scratchFile, until } from "../daemon/support.mjs";
import {
  countColors,
  launchBrowser,
  openViewer,
  pictureAt,
  seeFromAbove,
  servePaused,
} from "./support.mjs";

const WINDOW = { width: 640, height: 640 };
const SIDE_METRES = 800;
const ANN_AT = [740, 60];
const LINE = "Can you see me?";

function rectangle(west, south, east, north) {
  return [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
  ];
}

// Its people fill the south-west corner. The north-east is bare, and Ann is alone in the south-east.
const TOWN = {
  walkon: 1,
  title: "A town",
  ground: { size: [SIDE_METRES, SIDE_METRES], look: "plain" },
  layouts: {
    streets: {
      at: [340, 340],
      cell: [30, 30],
      map: ["h"],
      repeat: [4, 4],
      blocks: { h: { obstacles: { house: { polygon: rectangle(8, 8, 22, 22), height: 9 } } } },
    },
  },
  zones: { fair: { polygon: rectangle(10, 10, 120, 120) } },
  objects: {
    ann: { type: "actor", title: "Ann", at: ANN_AT },
    visitor: { type: "actor", count: 6000, in: "fair" },
  },
  events: { Greet: { roles: { who: "actor" }, do: [`who: say "${LINE}" 60s`] } },
  arcs: { hello: { steps: { greet: { beat: 1, event: "Greet", cast: { who: "ann" } } } } },
};

const FIELD = { walkon: 1, title: "A field", ground: { size: [9, 9], look: "grass" } };

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

/** A page on the town, which is paused at its start. */
async function openTown(context, deviceScaleFactor = 0.25) {
  const files = [scratchFile("town.json", TOWN), scratchFile("field.json", FIELD)];
  const { daemon, client } = await servePaused(context, "town", files);
  const page = await openViewer(browser, `${daemon.url}/?world=town`, {
    ...WINDOW,
    deviceScaleFactor,
  });
  context.after(() => page.close());
  await until(() => lastWatch(page));
  await pictureAt(page, 0);
  return { client, page };
}

function lastWatch(page) {
  return page.requests.findLast(({ op }) => op === "watch");
}

function covers({ area: [west, south, east, north] }, [x, y]) {
  return x >= west && x < east && y >= south && y < north;
}

test("a far view shows people who are not streamed, and a dive streams them", async (context) => {
  const { page } = await openTown(context, 1);
  await page.keyboard.press("h");
  const locate = await seeFromAbove(page, TOWN.ground.size, 0);
  const fair = [65, 65];
  assert.equal(lastWatch(page).rate, 5);
  assert.ok(!covers(lastWatch(page), fair));
  const colorsAt = (point) => countColors(page, { ...locate(point), width: 24, height: 24 });
  assert.ok((await colorsAt([50, 80])) > 30);
  assert.ok((await colorsAt([700, 730])) < 10);

  await page.mouse.dblclick(locate(fair).x, locate(fair).y);
  await pictureAt(page, 0);
  assert.ok(covers(lastWatch(page), fair));
  for (const _dive of [1, 2]) {
    await page.mouse.dblclick(WINDOW.width / 2, WINDOW.height / 2);
    await pictureAt(page, 0);
  }
  assert.equal(lastWatch(page).rate, 20);
  assert.ok(!covers(lastWatch(page), [400, 400]));
  assert.equal(await page.locator(".inspector").count(), 0, "a dive selects nobody");
  assert.deepEqual(page.errors, []);
});

test("the story camera goes to somebody who was not streamed", async (context) => {
  const { client, page } = await openTown(context);
  assert.ok(!covers(lastWatch(page), ANN_AT));
  await client.must("play_arc", { arc: "hello" });
  await client.must("step", { ticks: 40 });
  await page.getByText(LINE).waitFor();
  assert.ok(covers(lastWatch(page), ANN_AT));
  assert.equal(lastWatch(page).rate, 20);
  assert.deepEqual(page.errors, []);
});

test("a menu switches between the daemon's worlds", async (context) => {
  const { page } = await openTown(context);
  await page.getByLabel("World", { exact: true }).selectOption({ label: FIELD.title });
  await page.waitForFunction((title) => document.title.startsWith(title), FIELD.title);
  assert.equal(new URL(page.url()).search, "?world=field");
  assert.equal(page.requests.findLast(({ op }) => op === "join").world, "field");
});
