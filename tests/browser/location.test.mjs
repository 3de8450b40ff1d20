// From a real place to every kind of file, in the studio alone; the client just looks on.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, ROOT, startDaemon } from "../daemon/support.mjs";
import { createNamed, enter, expectPart } from "./eventing.mjs";
import {
  checkScene,
  checkStoryboard,
  checkTrace,
  checkTracks,
  checkVideo,
  exportFile,
} from "./exporting.mjs";
import { dragOntoStep, dragToNewBeat } from "./plotting.mjs";
import { dragFromPalette, pixelOf, renameTo } from "./staging.mjs";
import {
  button,
  launchBrowser,
  metresBetween,
  openViewer,
  pictureAt,
  requestAfter,
  withoutWebGL,
} from "./support.mjs";

const MAP = join(ROOT, "../shared/data/maps/helsinki-senate-square.geojson");
const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.25 };
const EXTRAS = 40;
const RATE = 12;

const takeOnView = (page) =>
  page.getByRole("region", { name: "Not live" }).getByText("Theft", { exact: true });

const options = { skip: !existsSync(MAP) && "../shared/data/maps is absent" };

test("an artist goes from the map of Helsinki to a finished shot", options, async (t) => {
  const [daemon, browser] = await Promise.all([startDaemon([]), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), daemon.stop()]));
  let page = await openViewer(browser, daemon.url, { ...WINDOW, prepare: withoutWebGL });
  const client = await Client.connect(daemon);
  let take;

  await t.test("a crowd in the square, and a theft in the crowd", async () => {
    const choosing = page.waitForEvent("filechooser");
    await button(page, "Import a map").click();
    await (await choosing).setFiles(MAP);
    const dialog = page.getByRole("dialog");
    await dialog.getByText("buildings 84").waitFor();
    await enter(dialog, "In", "Senaatintori");
    await dialog.getByLabel("People").fill(String(EXTRAS));
    await button(dialog, "Create").click();
    await page.waitForURL(/world=helsinki/);
    const { scene } = await client.must("join", {
      world: "helsinki-senate-square",
      stream: "none",
    });
    assert.equal(scene.actor_count, EXTRAS);

    const { polygon } = scene.zones.find(({ name }) => name === "Senaatintori");
    const [x, y] = [0, 1].map((axis) =>
      polygon.reduce((sum, at) => sum + at[axis] / polygon.length, 0),
    );
    for (const [type, name, at] of [
      ["Hero", "ann", [x, y]],
      ["Thief", "bob", [x - 3, y]],
    ]) {
      await dragFromPalette(page, type, await pixelOf(page, at, scene.ground.size));
      await renameTo(page, name);
    }
    await page.getByRole("tab", { name: "Story" }).click();
    await createNamed(page, "New arc", "theft");
    await dragToNewBeat(page, "Steal");
    await dragOntoStep(page, "bob", "Steal");
    await dragOntoStep(page, "ann", "Steal");
    await expectPart(client, "arcs/theft/steps/steal/cast", { thief: "bob", victim: "ann" });
    await page.getByLabel("Speed", { exact: true }).selectOption("8");
    await button(page, "Play arc").click();
    await page.getByText("Played to the end.").waitFor();
    // What the dialog offers comes from the timeline's marks, which trail the story.
    await requestAfter(page, "timeline", () => button(page, "Pause").click());
    await button(page, "Takes").click();
    await button(page, "Save a take…").click();
    await page.getByLabel("Name", { exact: true }).fill("Theft");
    await button(page, "Save").click();
    await takeOnView(page).waitFor();
    [take] = (await client.must("takes")).takes;
    const played = (await client.must("timeline")).marks.find(({ kind }) => kind === "arc");
    assert.deepEqual([take.first, take.last], [played.from, played.to]);
  });

  await t.test("a scrub back to before the theft, and shots for it", async () => {
    // Drawing in software is slow, so only now does the page get its 3D view.
    assert.deepEqual(page.errors, []);
    await page.close();
    page = await openViewer(
      browser,
      `${daemon.url}/?world=helsinki-senate-square&tab=Shots`,
      WINDOW,
    );
    const live = await client.must("status");
    await pictureAt(page, live.tick);
    const needle = await page.locator(".needle").boundingBox();
    const ruler = await page.locator(".ruler").boundingBox();
    await page.mouse.move(needle.x + needle.width / 2, ruler.y + 8);
    await page.mouse.down();
    await page.mouse.move(ruler.x - 20, ruler.y + 8, { steps: 3 });
    await page.mouse.up();
    await pictureAt(page, 0);
    await page.getByRole("heading", { name: "In the past" }).waitFor();
    assert.equal((await client.must("status")).tick, live.tick);

    await button(page, "Propose shots").click();
    await button(page, "Accept").click();
    await expectPart(client, "shots/theft_1/arc", "theft");
  });

  await t.test("every export of the take", async () => {
    await button(page, "Takes").click();
    await page.getByRole("button", { name: /^Theft/ }).click();
    await takeOnView(page).waitFor();
    await enter(page, "Go to a moment", "1:00:00");
    await pictureAt(page, take.last);
    const ticks = take.last - Math.max(take.first - 1, 0);
    const rows = checkTracks(await exportFile(page, "Tracks"), { actors: EXTRAS + 2, ticks });
    const pathOf = (actor) => rows.filter(({ name }) => name === actor).map(({ x, y }) => [x, y]);
    const walkers = [...new Set(rows.map(({ name }) => name))].map(pathOf);
    assert.ok(
      walkers.filter((path) => metresBetween(path[0], path.at(-1)) > 1).length > EXTRAS / 2,
    );
    const records = checkTrace(await exportFile(page, "Trace"));
    assert.ok(
      records.some(({ object, key, value }) => object === "bob" && key === "has_loot" && value),
    );

    const Camera = /as it is now/;
    const { shots } = (await client.must("document")).document;
    const { panels } = await checkStoryboard(
      browser,
      await exportFile(page, "Storyboard", { Camera }),
    );
    assert.equal(panels.length, Object.keys(shots).length);

    // The last second is enough for the two that take longest.
    await page.locator(".needle").focus();
    for (const key of ["o", "Shift+ArrowLeft", "i"]) {
      await page.keyboard.press(key);
    }
    const small = { Camera, Size: /^320/, "Frames a second": new RegExp(`^${RATE}$`) };
    checkVideo(await exportFile(page, "Video", small), { seconds: 1, rate: RATE });
    const { boundsAt, seconds } = await checkScene(await exportFile(page, "3D scene", { Camera }));
    const { low, high } = boundsAt("ann skin", 0.95);
    const middle = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    assert.ok(seconds === 1 && metresBetween(middle, pathOf("ann").at(-1)) < 0.4);
  });

  assert.deepEqual(page.errors, []);
});
