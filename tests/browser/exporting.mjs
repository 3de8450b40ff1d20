// Exports through the studio's dialog, and checks each kind of file with a reader that is not ours.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, requirePackage, scratchPath } from "../daemon/support.mjs";
import { linesOf, rowsOf } from "../daemon/taking.mjs";
import { button } from "./support.mjs";

let fileCount = 0;

/** `settings` is by label: a boolean for a checkbox, a number for a typed field, else a pattern for an option. */
export async function startExport(page, kind, settings = {}) {
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: kind, exact: true }).click();
  const dialog = page.getByRole("dialog", { name: `Export: ${kind}` });
  for (const [label, value] of Object.entries(settings)) {
    const field = dialog.getByLabel(label);
    if (typeof value === "boolean") {
      await field.setChecked(value);
    } else if (typeof value === "number") {
      await field.fill(String(value));
    } else {
      await field.waitFor();
      const labels = await field.locator("option").allTextContents();
      await field.selectOption({ label: labels.find((text) => value.test(text)) });
    }
  }
  if (!["Tracks", "Trace"].includes(kind)) {
    await button(dialog, "Export").click();
  }
  return dialog;
}

/** Returns the path of the download, which ends in the name that the page gave it. */
export async function exportFile(page, kind, settings) {
  const downloading = page.waitForEvent("download", { timeout: 0 });
  downloading.catch(() => undefined);
  const dialog = await startExport(page, kind, settings);
  await button(dialog, "Done").or(dialog.getByRole("alert")).waitFor();
  assert.deepEqual(await dialog.getByRole("alert").allInnerTexts(), []);
  const download = await downloading;
  const path = scratchPath(`${++fileCount}-${download.suggestedFilename()}`);
  await download.saveAs(path);
  await button(dialog, "Done").click();
  return path;
}

/** Checks a video's codec, frame count and duration, and returns its `width` and `height`. */
export function checkVideo(path, { seconds, rate }) {
  const flags = ["-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json"];
  const { streams, format } = JSON.parse(execFileSync("ffprobe", [...flags, path]));
  const [{ codec_name, nb_read_frames, width, height }, ...others] = streams;
  const frames = Math.round(seconds * rate);
  assert.match(`${path} ${codec_name}`, /\.(mp4 h264|webm vp[89])$/);
  assert.deepEqual([Number(nb_read_frames), others], [frames, []]);
  assert.ok(Math.abs(format.duration - frames / rate) < 0.005, `it lasts ${format.duration} s`);
  return { width, height };
}

/** A frame's pixels, row by row, as [red, green, blue]. */
export function pixelsOf(path, frame) {
  const pick = ["-vf", `select=eq(n\\,${frame})`, "-frames:v", "1"];
  const flags = ["-v", "error", "-i", path, ...pick, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
  const bytes = execFileSync("ffmpeg", flags, { maxBuffer: Infinity });
  return Array.from({ length: bytes.length / 3 }, (_, at) => [
    ...bytes.subarray(3 * at, 3 * at + 3),
  ]);
}

/**
 * Validates a GLB and plays it in three. Returns its `json`, its length in `seconds`, and
 * `boundsAt(name, seconds)`: a node's `low` and `high` corners, in the world's axes and skinned.
 */
export async function checkScene(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { issues, info } = await requirePackage("gltf-validator").validateBytes(bytes);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity <= 1),
    [],
  );
  assert.ok(info.hasSkins && info.animationCount === 1);
  const { AnimationMixer, Box3 } = await importThree("build/three.module.js");
  const { GLTFLoader } = await importThree("examples/jsm/loaders/GLTFLoader.js");
  // Node has no pictures.
  const loader = new GLTFLoader().register(() => ({
    name: "blank",
    loadTexture: async () => null,
  }));
  const { scene, animations, parser } = await loader.parseAsync(bytes.buffer, "");
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  assert.ok(parser.json.cameras.length > 0);
  const boundsAt = (name, seconds) => {
    mixer.setTime(seconds);
    scene.updateMatrixWorld();
    const node = scene.getObjectByName(name.replaceAll(" ", "_"));
    const { min, max } = new Box3().setFromObject(node, true);
    return { low: [min.x, -max.z, min.y], high: [max.x, -min.z, max.y] };
  };
  return { json: parser.json, seconds: animations[0].duration, boundsAt };
}

/** Prints a storyboard to PDF. Returns its number of `pages`, and the text of each of its `panels`. */
export async function checkStoryboard(browser, path) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  const panels = await page.getByRole("article").allInnerTexts();
  const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
  await page.close();
  assert.ok(panels.length > 0);
  assert.ok(pdf.match(/\/DCTDecode/g).length >= panels.length, "every picture is on paper");
  return { panels, pages: pdf.match(/\/Type \/Page\b/g).length };
}

/** Returns the rows, for names that need no quotes. */
export function checkTracks(path, { actors, ticks }) {
  const rows = rowsOf(readFileSync(path, "utf8"));
  assert.equal(rows.length, actors * ticks);
  assert.ok(rows.every(({ x, y, heading }) => Number.isFinite(x + y + heading)));
  return rows;
}

/** Returns the records. */
export function checkTrace(path) {
  const records = linesOf(readFileSync(path, "utf8")).map((line) => JSON.parse(line));
  assert.ok(records.length > 0);
  assert.ok(records.every(({ t, kind }, index) => kind && t >= (records[index - 1]?.t ?? 0)));
  return records;
}

function importThree(path) {
  return import(pathToFileURL(join(ROOT, "web-client/node_modules/three", path)));
}
