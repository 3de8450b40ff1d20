// Going back in time, branching, replaying and takes.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { scratchFile, until } from "../daemon/support.mjs";
import { importViewerModules } from "./modules.mjs";
import {
  button,
  launchBrowser,
  noticeAfter,
  openViewer,
  pictureAt,
  servePaused,
  withoutWebGL,
} from "./support.mjs";

const WINDOW = { width: 900, height: 680, deviceScaleFactor: 0.25 };
const PHONE = { width: 375, height: 660 };
const TAKE = "<b>First</b> try";
const REMARK = "<i>Too</i> slow";

const LANE = {
  walkon: 1,
  ground: { size: [20, 10] },
  objects: {
    ann: { type: "actor", title: "Ann", at: [4, 5] },
    bob: { type: "actor", title: "Bob", at: [4, 6.2] },
  },
  events: {
    Walk: { roles: { who: "actor" }, params: { to: "point" }, do: ["who: go_to to"] },
    Greet: { roles: { who: "actor" }, do: ['who: say "Hello" 2s'] },
    Hum: { roles: { who: "actor" }, do: ['who: say "Hmm" 3s'] },
  },
  arcs: {
    visit: {
      title: "The visit",
      beats: { 1: "Greeting", 2: "Leaving" },
      steps: {
        greet: { beat: 1, event: "Greet", cast: { who: "ann" } },
        walk: { beat: 2, event: "Walk", cast: { who: "ann" }, with: { to: [10, 5] } },
      },
    },
  },
};

const { playback, poses, spans, times } = await importViewerModules([
  "./connection/playback",
  "./motion/poses",
  "./reel/spans",
  "./reel/times",
]);

test("a seek shows nothing on its way, and lands on its tick in mid-stride", () => {
  const reel = new playback.Playback(0.05);
  const world = { scene: { actor_count: 1, types: {} }, symbols: [], tickSeconds: 0.05 };
  const walker = new poses.Poses(world);
  const labels = ["clip", "posture", "prop", "speech", "gaze", "level"].map((key) => [key, [-1]]);
  const still = {
    ids: [0],
    count: 1,
    epoch: 1,
    y: [0],
    heading: [0],
    ...Object.fromEntries(labels),
  };
  const receive = (tick) => reel.push({ ...still, tick, x: [tick / 16] }, {}, 0);
  const show = () => {
    const moment = reel.advance(0, 0.016, { paused: true, speed: 1 });
    walker.sample(moment);
    return [moment.tick, walker.x[0] * 16, walker.vx[0], moment.jumped, walker.rewinds];
  };
  const seek = (...ticks) => {
    const [before] = show();
    reel.beginSeek();
    for (const tick of ticks) {
      receive(tick);
      assert.equal(show()[0], before);
    }
    reel.endSeek(ticks.at(-1));
    return show();
  };
  receive(100);
  // A live frame is still on its way at the first.
  assert.deepEqual(seek(101, 38, 40), [40, 40, 1.25, true, false]);
  assert.deepEqual(seek(37, 39), [39, 39, 1.25, false, true]);
  assert.deepEqual(seek(40), [40, 40, 1.25, false, false]);
});

test("overlapping spans get rows of their own, and a long run few blocks", () => {
  const steps = [
    [0, 50],
    [10, null],
    [50, 60],
    [55, 70],
  ].map(([from, to]) => ({ from, to }));
  assert.deepEqual(spans.rowsOf(steps), [[steps[0], steps[2]], [steps[1]], [steps[3]]]);
  const many = Array.from({ length: 5000 }, (_, at) => ({ from: 10 * at, to: 10 * at + 8 }));
  const blocks = spans.blocksOf(many, { from: 0, to: 50_000, width: 500 });
  assert.deepEqual(
    blocks.map((block) => block.spans.length),
    [5000],
  );
  assert.equal(spans.blocksOf(many, { from: 1000, to: 1099, width: 500 }).length, 10);
});

test("times are written and read as minutes and seconds", () => {
  assert.equal(times.timecode(1199 * 0.05, 2), "0:59.95");
  assert.equal(times.timecode(3665.9), "1:01:05");
  const typed = ["65", "1:05,5", " 1:01:05 ", "2s", "-1", "1:", "soon"].map(times.secondsIn);
  assert.deepEqual(typed, [65, 65.5, 3665, 2, undefined, undefined, undefined]);
});

test("an author scrubs, branches, replays and keeps a take", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { daemon, client } = await servePaused(t, "lane", [scratchFile("lane.json", LANE)]);
  const edit = (key, ...patch) => client.must("edit", { key, patch });
  const live = async () => {
    const { epoch, tick, paused } = await client.must("status");
    return { epoch, tick, paused };
  };
  await client.must("play_arc", { arc: "visit" });
  await client.must("step", { ticks: 10 });
  await client.must("command", { event: "Hum", cast: { who: "bob" } });
  await client.must("step", { ticks: 190 });
  const straight = await live();
  const { marks } = await client.must("timeline");
  const leaving = marks.find(({ kind, beat }) => kind === "beat" && beat === 2).from;

  const page = await openViewer(browser, daemon.url, WINDOW);
  const speech = (text) => page.locator(".label .speech", { hasText: text });
  const playheadAt = (tick) => page.locator(`.needle[aria-valuenow="${tick}"]`).waitFor();
  const goTo = async (time, tick) => {
    await page.getByLabel("Go to a moment").fill(time);
    await page.keyboard.press("Enter");
    await pictureAt(page, tick);
  };

  // Marks, keys and the ruler move this page alone.
  await playheadAt(200);
  const beat = page.locator('.span[data-title="Leaving"]');
  await beat.hover();
  await page.getByRole("tooltip").getByText("Leaving").waitFor();
  await beat.click();
  await pictureAt(page, leaving);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press(",");
  await pictureAt(page, leaving - 21);
  await speech("Hello").waitFor();
  await page.keyboard.press("n");
  await page.getByLabel("Inspector").getByText("Greet", { exact: true }).waitFor();
  assert.equal(await button(page, "Play as").count(), 0);
  await page.keyboard.press("Escape");

  const ruler = await page.locator(".ruler").boundingBox();
  const pixelOf = (tick) => [ruler.x + (ruler.width * tick) / 600, ruler.y + 8];
  await page.mouse.move(...pixelOf(180));
  await page.mouse.down();
  await page.mouse.move(...pixelOf(90), { steps: 5 });
  await page.mouse.up();
  await pictureAt(page, 90);
  await page.getByLabel("Speed").selectOption("16");
  await button(page, "Play from here").click();
  await pictureAt(page, 200);
  await button(page, "Play from here").waitFor();
  await button(page, "Back to live").click();
  await button(page, "Reset the world").waitFor();
  assert.deepEqual(await live(), straight);

  // A take is saved, commented on and rid of an extra.
  await button(page, "Takes").click();
  await button(page, "Save a take…").click();
  await page.getByRole("radio", { name: "The visit", checked: true }).waitFor();
  await page.getByLabel("Name").fill(TAKE);
  await button(page, "Save").click();
  await page.getByRole("heading", { name: TAKE, exact: true }).waitFor();
  await goTo("1", 20);
  await button(page, "Comments").click();
  await page.getByRole("textbox", { name: "Comment" }).fill(REMARK);
  await button(page, "Comment at 0:01.00").click();
  await page.locator(".remark").getByText(REMARK).waitFor();
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Comments" }).waitFor({ state: "detached" });
  await page.locator("canvas").focus();
  await page.keyboard.press("n");
  await page.keyboard.press("n");
  await speech("Hmm").waitFor();
  await button(page, "Hide in this take").click();
  await speech("Hmm").waitFor({ state: "hidden" });
  await button(page, "Hidden").click();
  await button(page, "Show Bob again").waitFor();
  await button(page, "Back to live").click();
  await pictureAt(page, 200);

  // A replay names the command that no longer fits.
  await goTo("0:04", 80);
  await edit("a", { op: "remove", path: "/events/Hum" });
  await edit("b", { op: "replace", path: "/events/Greet/do/0", value: 'who: say "Hi" 9s' });
  await button(page, "Replay to this moment").click();
  const misfits = page.getByRole("dialog", { name: "1 command no longer fitted" });
  await misfits.getByText(/Hum/).waitFor();
  await button(misfits, "Close").click();
  await speech("Hi").waitFor();
  assert.deepEqual(await live(), { epoch: straight.epoch + 1, tick: 80, paused: true });

  // An old branch is looked into, and resumed from.
  await button(page, "Branches").click();
  await page.getByRole("button", { name: `Branch ${straight.epoch} After a reset` }).click();
  await page.getByRole("heading", { name: `In branch ${straight.epoch}` }).waitFor();
  await goTo("7.5", 150);
  await button(page, "Resume from here").click();
  await until(async () => (await live()).tick === 150);
  await button(page, "Reset the world").waitFor();
  await playheadAt(150);

  // A link opens the take as it was, until it is deleted.
  const [{ take }] = (await client.must("takes")).takes;
  await page.setViewportSize(PHONE);
  await page.goto(`${daemon.url}/?world=lane&take=${take}&tick=20`);
  await speech("Hello").waitFor();
  await page.locator('.lane[data-lane="Comments"] .span').waitFor();
  await button(page, "Takes").click();
  const choose = async (action) => {
    await button(page, `Actions for ${TAKE}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  };
  const [download] = await Promise.all([page.waitForEvent("download"), choose("Download")]);
  assert.ok(statSync(await download.path()).size > 500);
  await button(page, "Takes").click();
  await choose("Delete…");
  await noticeAfter(page, "The take has been deleted.", () => button(page, "Delete").click());
  await playheadAt(150);
  assert.equal(await page.locator("b:not(.entry b), .remark i").count(), 0);
  assert.deepEqual(page.errors, []);
});

test("an arc that nobody has played is saved as a take of a given length", async (t) => {
  const browser = await launchBrowser({ hasGpu: false });
  t.after(() => browser.close());
  const { daemon, client } = await servePaused(t, "lane", [scratchFile("lane.json", LANE)]);
  const page = await openViewer(browser, daemon.url, { ...WINDOW, prepare: withoutWebGL });
  await button(page, "Takes").click();
  await button(page, "Save a take…").click();
  await page.getByRole("radio", { name: "played afresh", checked: true }).waitFor();
  await page.getByLabel("Length").fill("30");
  await button(page, "Save").click();
  // The dialog that is up while it saves has the name in its heading too.
  await page.getByRole("heading", { name: "Take 1", exact: true }).waitFor();
  const [{ arc, first, last }] = (await client.must("takes")).takes;
  assert.deepEqual({ arc, first, last }, { arc: "visit", first: 0, last: 600 });
  assert.equal((await client.must("status")).tick, 0);
});

test("the timeline and the editor are resized by their edges, within limits", async (t) => {
  const browser = await launchBrowser({ hasGpu: false });
  t.after(() => browser.close());
  const { daemon } = await servePaused(t, "lane", [scratchFile("lane.json", LANE)]);
  const address = `${daemon.url}/?world=lane&tab=Events`;
  const page = await openViewer(browser, address, { ...WINDOW, prepare: withoutWebGL });
  const edges = [
    { label: "Timeline’s share", key: "ArrowUp", to: [800, 5], sizes: [187, 168, 480] },
    { label: "Width of the editor", key: "ArrowLeft", to: [5, 300], sizes: [60, 62, 30] },
  ];
  for (const { label, key, to, sizes } of edges) {
    const edge = page.getByRole("separator", { name: label });
    const [stepped, usual, furthest] = sizes.map((size) =>
      edge.and(page.locator(`[aria-valuenow="${size}"]`)),
    );
    await edge.press(key);
    await stepped.waitFor();
    await edge.dblclick();
    await usual.hover();
    await page.mouse.down();
    await page.mouse.move(...to);
    await page.mouse.up();
    await furthest.waitFor();
  }
  assert.deepEqual(page.errors, []);
});
