// Takes out: a take shown at any time, and each kind of file made from it in the studio.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { edit } from "../daemon/editing.mjs";
import { scratchFile } from "../daemon/support.mjs";
import { rowsOf, runFor, save, Take } from "../daemon/taking.mjs";
import {
  checkScene,
  checkStoryboard,
  checkTrace,
  checkTracks,
  checkVideo,
  exportFile,
  pixelsOf,
  startExport,
} from "./exporting.mjs";
import { importViewerModules } from "./modules.mjs";
import { button, launchBrowser, openViewer, servePaused } from "./support.mjs";

const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.25 };
const LINE = "<b>Mind</b> the dog";
const SMALL = { Size: /^320/, "Frames a second": /^12$/ };

const LANE = {
  walkon: 1,
  ground: { size: [12, 8], look: "plain" },
  types: { lantern: { look: { model: "lantern" } } },
  objects: {
    ann: { type: "actor", title: "Ann", at: [3, 4] },
    gawker: { type: "actor", at: [4, 2], look: { top: "#ff00ff", outfit: "coat" } },
    rex: { type: "actor", at: [9, 6], look: { model: "dog" } },
    extra: { type: "actor", at: [7, 7] },
    lamp: { type: "lantern", at: [4.5, 2] },
  },
  events: {
    Cross: {
      roles: { who: "actor" },
      do: [{ parallel: [`who: say "${LINE}" 0.8s`, ["who: hold basket", "who: go_to (9, 4)"]] }],
    },
    Lift: { roles: { who: "actor", it: "lantern" }, do: ["who: take it"] },
  },
  arcs: {
    errand: {
      beats: { 1: "Ann sets out" },
      steps: {
        cross: { beat: 1, event: "Cross", cast: { who: "ann" } },
        lift: { beat: 1, event: "Lift", cast: { who: "gawker", it: "lamp" } },
      },
    },
  },
  cameras: {
    wide: { at: [4, -3, 1.6], looks_at: [4, 4, 1] },
    close: { follows: "ann", aspect: "1:1", lens: 50, at: [3, 0, 1.6], looks_at: [0, 0, 1.2] },
  },
  shots: { 1: { camera: "wide", title: "The lane" }, 2: { camera: "close", time: "1s" } },
};

const near = (a, b, tolerance) => assert.ok(Math.abs(a - b) <= tolerance, `${a} is not ${b}`);
const isMagenta = ([red, green, blue]) => Math.min(red, blue) > green + 80;
const isBlack = (pixel) => Math.max(...pixel) < 20;

/** Until the function that it returns is called, no picture of an export is ever finished. */
function stallDrawing() {
  const { prototype, TIMEOUT_EXPIRED } = WebGL2RenderingContext;
  const { clientWaitSync } = prototype;
  prototype.clientWaitSync = () => TIMEOUT_EXPIRED;
  return () => void Object.assign(prototype, { clientWaitSync });
}

const { screening, poses, curve, order } = await importViewerModules([
  "./reel/screening",
  "./motion/poses",
  "./exports/gltf/curve",
  "./exports/order",
]);

test("a screening shows any time in any order, without those who are hidden", async () => {
  const run = runFor(scratchFile("lane.json", LANE), "--arc", "errand", "--seconds", "6");
  const shown = new screening.Screening(await Take.open(run.take));
  const { world } = shown;
  const posed = new poses.Poses(world);
  const [ann, gawker, lamp] = ["ann", "gawker", "lamp"].map((name) => world.idOf(name));
  const rows = rowsOf(run.tracks).filter(({ name }) => name === "ann");
  const xAt = (tick) => rows.find((row) => row.tick === tick).x;
  for (const tick of [40.25, 10.5, 41, 40.75, 110, 30]) {
    shown.seek(tick);
    posed.sample(world.playback.advance());
    const [before, after] = [xAt(Math.floor(tick)), xAt(Math.ceil(tick))];
    near(posed.x[ann], before + (after - before) * (tick % 1), 0.006);
  }
  near(posed.vx[ann], 1.34, 0.1);
  assert.deepEqual([posed.has(gawker), world.things.get(lamp).carrier], [true, "gawker"]);

  shown.hide(["gawker"]);
  assert.ok(posed.sample(world.playback.advance()));
  assert.deepEqual([posed.has(gawker), world.things.has(lamp), posed.count], [false, false, 3]);
});

test("thinned keys pass near every sample, and a still curve has one", () => {
  const TOLERANCE = 0.01;
  const wave = (step) => [Math.sin(step / 30), Math.min(step, 100) / 50];
  const [moving, still] = [new curve.Curve(2, TOLERANCE), new curve.Curve(1, TOLERANCE)];
  for (let step = 0; step <= 400; step++) {
    moving.add(step, wave(step));
    still.add(step, [Math.sin(step) / 1000]);
  }
  const { times, values } = moving.finish();
  assert.ok(times.length < 50);
  assert.deepEqual(still.finish().times, [0]);
  for (let step = 1; step <= 400; step++) {
    const next = times.findIndex((time) => time >= step);
    const share = (step - times[next - 1]) / (times[next] - times[next - 1]);
    for (const [part, wanted] of wave(step).entries()) {
      const [from, to] = [values[2 * next - 2 + part], values[2 * next + part]];
      near(from + (to - from) * share, wanted, TOLERANCE + 1e-9);
    }
  }
});

test("a file that would be too large is refused, with the length that would do", () => {
  const take = { marks: [], sceneAt: () => ({ tick_ms: 50, actor_count: 2000 }) };
  const check = (seconds) =>
    order.checkSceneLength(
      { take, span: { from: 0, to: 20 * seconds } },
      { skinnedExtras: 100, hasStandIns: true },
    );
  check(600);
  assert.throws(() => check(601), /can last 600 s/);
  assert.throws(() => order.checkVideoLength(801, 15e6), /can last 800 s/);
});

test("an artist leaves with every kind of file", async (context) => {
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const { daemon, client } = await servePaused(context, "lane", [scratchFile("lane.json", LANE)]);
  const { take } = await save(client, { name: "Try 1/2", arc: "errand", seconds: 2 });
  const page = await openViewer(browser, `${daemon.url}/?world=lane&take=${take}&tick=0`, WINDOW);
  await page.getByText("Try 1/2").first().waitFor();
  const hasLoaded = (name) => page.addresses.some((address) => address.includes(`/${name}-`));
  let opening;

  await context.test("a video, after one that is cancelled", async () => {
    assert.ok(!hasLoaded("video"));
    const stalled = await page.evaluateHandle(stallDrawing);
    const dialog = await startExport(page, "Video", { ...SMALL, "Frames a second": /^60$/ });
    await dialog.getByRole("progressbar", { name: "Rendering 120 frames" }).waitFor();
    await button(dialog, "Cancel").click();
    await stalled.evaluate((goOn) => goOn());
    await button(dialog, "Export").waitFor();
    await page.keyboard.press("Escape");

    const path = await exportFile(page, "Video", SMALL);
    assert.match(path, /\d-lane-try-1-2\.(mp4|webm)$/);
    assert.deepEqual(checkVideo(path, { seconds: 2, rate: 12 }), { width: 320, height: 180 });
    opening = pixelsOf(path, 6);
    assert.ok(opening.filter(isMagenta).length > 100);
    const corners = [11, 12].map((frame) => isBlack(pixelsOf(path, frame)[0]));
    assert.deepEqual(corners, [false, true], "the square shot starts at 1 s, between bars");
  });

  await context.test("a WebM without H.264, reframed, with an extra hidden", async () => {
    await edit(client, [
      { op: "remove", path: "/shots/2" },
      { op: "add", path: "/cameras/wide/aspect", value: "2:1" },
    ]);
    // In this order, a page that has heard of the second change has the scene of the first.
    await client.push("scene", ({ rev }) => rev === 1);
    await client.must("hide", { take, actor: "gawker" });
    await button(page, "Hidden").getByText("1", { exact: true }).waitFor();
    await page.evaluate(() => {
      const ask = VideoEncoder.isConfigSupported;
      VideoEncoder.isConfigSupported = async (config) =>
        config.codec.startsWith("avc") ? { supported: false } : ask(config);
    });
    const settings = { Camera: /as it is now/, ...SMALL, subtitles: false };
    const path = await exportFile(page, "Video", settings);
    assert.match(path, /\.webm$/);
    assert.deepEqual(checkVideo(path, { seconds: 2, rate: 12 }), { width: 320, height: 160 });
    const pixels = pixelsOf(path, 6);
    const darkAtFoot = (frame) => frame.slice(-320 * 23, -320 * 11).filter(([red]) => red < 110);
    assert.equal(pixels.filter(isMagenta).length, 0);
    assert.ok(darkAtFoot(opening).length > darkAtFoot(pixels).length + 300);
  });

  await context.test("tracks, a trace, and a 3D scene that agrees with them", async () => {
    const rows = checkTracks(await exportFile(page, "Tracks"), { actors: 3, ticks: 40 });
    const records = checkTrace(await exportFile(page, "Trace"));
    assert.ok(records.some(({ kind, step }) => kind === "start" && step === "cross"));

    const path = await exportFile(page, "3D scene", { "Extras with skeletons": 0 });
    const { json, seconds, boundsAt } = await checkScene(path);
    const namesOf = (has) => json.nodes.filter(has).map(({ name }) => name);
    assert.deepEqual(
      namesOf((node) => "camera" in node),
      ["01 The lane", "02 close"],
    );
    assert.deepEqual(namesOf((node) => "skin" in node).sort(), ["ann skin", "rex skin"]);
    assert.deepEqual(
      namesOf(({ name }) => /gawker|extra/.test(name)),
      ["extra"],
    );
    near(json.cameras[1].perspective.yfov, 2 * Math.atan(18 / 50), 1e-6);
    assert.equal(seconds, 2);
    for (const { tick, x, y } of rows.filter(
      ({ name, tick }) => name === "ann" && tick % 13 === 0,
    )) {
      const { low, high } = boundsAt("ann skin", tick / 20);
      near((low[0] + high[0]) / 2, x, 0.2);
      near((low[1] + high[1]) / 2, y, 0.2);
      near(low[2], 0, 0.05);
      near(high[2], 1.75, 0.25);
      near(boundsAt("ann basket", tick / 20).low[0], x, 0.6);
    }
    near(boundsAt("rex skin", 1).high[2], 0.7, 0.15);
  });

  await context.test("a storyboard, and an automatic one that is the same each time", async () => {
    const path = await exportFile(page, "Storyboard");
    const { panels, pages } = await checkStoryboard(browser, path);
    assert.deepEqual([panels.length, pages], [2, 1]);
    assert.match(panels[0], /The lane.*wide, 35 mm.*Ann sets out.*Cast\sAnn\s+Dialogue/s);
    assert.ok(panels[0].includes(LINE) && !panels[1].includes(LINE));

    const automatic = () => exportFile(page, "Storyboard", { Camera: /^Automatic/ });
    const [first, second] = [await automatic(), await automatic()];
    assert.match(readFileSync(first, "utf8"), /At 0.0 s, for 2.0 s · Automatic/);
    assert.ok(readFileSync(first).equals(readFileSync(second)));
  });

  await context.test("a shot keeps its number in a part of the take", async () => {
    await page.getByLabel("Go to a moment").fill("1.5");
    await page.keyboard.press("Enter");
    await page.locator('.needle[aria-valuenow="30"]').press("i");
    const path = await exportFile(page, "Storyboard", { Camera: /own shot list/ });
    assert.deepEqual(readFileSync(path, "utf8").match(/Shot \d+(?=<)/g), ["Shot 2"]);
  });
  assert.deepEqual(page.errors, []);
});
