// Opens the viewer in Chromium, for the browser test and the storyboard tool.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { requirePackage } from "../daemon/support.mjs";

// Software WebGL on a busy machine is slow; only a hang reaches this.
const PATIENCE_MS = 90_000;

const RUN_UP_TICKS = 3;

const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(existsSync);
  if (!executablePath) {
    throw new Error("chromium is not on the PATH");
  }
  return requirePackage("playwright-core").chromium.launch({
    executablePath,
    args: [...SOFTWARE_WEBGL, "--disable-background-networking"],
  });
}

/** The page also keeps its `errors`, and the `addresses` of all that it asked for. */
export async function openViewer(browser, url, { width, height, prepare }) {
  const page = await browser.newPage({ viewport: { width, height } });
  const errors = [];
  const addresses = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => addresses.push(socket.url()));
  if (prepare) {
    await page.addInitScript(prepare);
  }
  await page.goto(url);
  return Object.assign(page, { errors, addresses });
}

/** Waits until a paused world is drawn at a tick, and the camera has come to rest. */
export async function pictureAt(page, tick) {
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  });
  await page.locator(`canvas[data-resting-at="${tick}"]`).waitFor();
}

/** Steps a world to a tick. The last few are sent singly, so that the viewer can measure speeds. */
export async function stepUpTo(client, from, to) {
  const singles = Math.min(to - from, RUN_UP_TICKS);
  const strides = [to - from - singles, ...Array(singles).fill(1)].filter((ticks) => ticks > 0);
  await Promise.all(strides.map((ticks) => client.must("step", { ticks })));
}
