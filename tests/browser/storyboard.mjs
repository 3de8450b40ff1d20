// Saves pictures of each beat of a story, as the story camera sees it.
import { existsSync, mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Client, startDaemon } from "../daemon/support.mjs";
import { launchBrowser, openViewer, pictureAt, stepUpTo } from "./support.mjs";

const USAGE = `usage: node tests/browser/storyboard.mjs WORLD ARC OUTDIR [options]
  WORLD        a world file, or the name of an example
  --moments N  pictures of each beat (2)
  --at 12,40.5 these seconds of the story instead
  --beats 3,4  only these beats
  --seed N     instead of the world's own
  --bare       hide the panels
  --sheet      also put the pictures side by side, in OUTDIR/ARC.jpg`;

const SURVEY_STEP_TICKS = 10;
const MAX_STORY_SECONDS = 900;
const SHEET = { pixels: 1680, columns: 3 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    moments: { type: "string", default: "2" },
    at: { type: "string" },
    beats: { type: "string" },
    seed: { type: "string" },
    bare: { type: "boolean" },
    sheet: { type: "boolean" },
  },
});
if (positionals.length !== 3) {
  console.error(USAGE);
  process.exit(2);
}
const [worldArgument, arc, folder] = positionals;
const world = basename(worldArgument, ".json");

async function startStory(client) {
  await client.must("pause");
  await client.must("reset", options.seed ? { seed: Number(options.seed) } : {});
  await client.must("play_arc", { arc });
}

/** Plays the story unseen, and notes at each sample its beat and who is saying or doing what. */
async function survey(client, tickSeconds) {
  const samples = [];
  await startStory(client);
  for (let tick = 0; tick * tickSeconds < MAX_STORY_SECONDS; ) {
    ({ tick } = await client.must("step", { ticks: SURVEY_STEP_TICKS }));
    // Its reply comes after everything that the step has pushed.
    await client.must("status");
    const run = client.pushes("arcs").at(-1).arcs.at(-1);
    const { actors } = client.pushes("frame").at(-1);
    client.received = client.pushes("arcs").slice(-1);
    if (run.status !== "running") {
      console.log(`${run.status} after ${(tick * tickSeconds).toFixed(1)} s ${run.why ?? ""}`);
      break;
    }
    const open = run.steps.filter(({ status }) => status !== "done" && status !== "skipped");
    const beats = open.map(({ beat }) => beat).filter(Number.isInteger);
    const beat = beats.length > 0 ? Math.min(...beats) : (samples.at(-1)?.beat ?? 0);
    samples.push({ tick, beat, title: run.beats[beat] ?? "", action: actionIn(actors) });
  }
  return samples;
}

/** How much the principals are doing, beyond walking and waiting. */
function actionIn(actors) {
  const quiet = ["idle", "walk", "sit", "look_around", "listen"];
  const principals = actors.filter(({ level }) => level === "story");
  const gestures = principals.filter(({ clip }) => !quiet.includes(clip));
  const speakers = principals.filter(({ speech }) => speech);
  const carriers = principals.filter(({ prop }) => prop);
  return gestures.length + 2 * speakers.length + carriers.length / 2;
}

/** Cuts each beat into equal parts, and takes the middle of the liveliest samples of each. */
function chooseMoments(samples, tickSeconds) {
  if (options.at) {
    const ticks = options.at.split(",").map((seconds) => Math.round(seconds / tickSeconds));
    return ticks
      .sort((a, b) => a - b)
      .map((tick) => ({ ...(samples.find((at) => at.tick >= tick) ?? samples.at(-1)), tick }));
  }
  const count = Number(options.moments);
  const beats = new Set(options.beats?.split(",").map(Number) ?? samples.map(({ beat }) => beat));
  const parts = [...beats].flatMap((beat) => {
    const own = samples.filter((sample) => sample.beat === beat);
    const cut = (part) => Math.floor((own.length * part) / count);
    return Array.from({ length: count }, (_, part) => own.slice(cut(part), cut(part + 1)));
  });
  const moments = parts.flatMap((part) => {
    const most = Math.max(...part.map(({ action }) => action));
    const liveliest = part.filter(({ action }) => action === most);
    return liveliest[liveliest.length >> 1] ?? [];
  });
  return moments.sort((a, b) => a.tick - b.tick);
}

async function shoot(client, page, moments, tickSeconds) {
  const pictures = [];
  let from = 0;
  await startStory(client);
  for (const moment of moments) {
    const { tick } = moment;
    await stepUpTo(client, from, tick);
    await pictureAt(page, tick);
    from = tick;
    const seconds = (tick * tickSeconds).toFixed(1).padStart(5, "0");
    const path = join(folder, `${arc}-${String(moment.beat).padStart(2, "0")}-${seconds}s.png`);
    pictures.push(await page.screenshot({ path }));
    console.log(path, moment.title);
  }
  return pictures;
}

async function saveSheet(browser, pictures) {
  const page = await browser.newPage({ viewport: { width: SHEET.pixels, height: 1 } });
  const images = pictures.map(
    (png) => `<img src="data:image/png;base64,${png.toString("base64")}">`,
  );
  await page.setContent(`<style>
    body { display: grid; grid-template-columns: repeat(${SHEET.columns}, 1fr); gap: 4px; margin: 0 }
    img { width: 100% }
  </style>${images.join("")}`);
  await page.screenshot({ path: join(folder, `${arc}.jpg`), fullPage: true, quality: 72 });
}

mkdirSync(folder, { recursive: true });
const daemon = await startDaemon(existsSync(worldArgument) ? [resolve(worldArgument)] : []);
const browser = await launchBrowser();
try {
  const client = await Client.connect(daemon);
  const { scene } = await client.must("join", { world, stream: "json", trace: "none" });
  const tickSeconds = scene.tick_ms / 1000;
  const moments = chooseMoments(await survey(client, tickSeconds), tickSeconds);
  await client.must("join", { world, stream: "none", trace: "none" });
  const address = `${daemon.url}/?${new URLSearchParams({ world })}`;
  const page = await openViewer(browser, address, { width: 1280, height: 720 });
  await page.getByRole("region", { name: "Transport" }).waitFor();
  if (options.bare) {
    await page.keyboard.press("h");
  }
  const pictures = await shoot(client, page, moments, tickSeconds);
  for (const error of page.errors) {
    console.error(error);
  }
  if (options.sheet) {
    await saveSheet(browser, pictures);
  }
} finally {
  await browser.close();
  await daemon.stop();
}
