// Opens the viewer in Chromium, for the browser test and the storyboard tool.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Client, requirePackage, startDaemon, until } from "../daemon/support.mjs";

// Software WebGL on a busy machine is slow; only a hang reaches this.
const PATIENCE_MS = 90_000;

const RUN_UP_TICKS = 3;

// The shell draws no window of its own around a page, and so takes a fifth less time.
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser"];

// Only the 3D view is drawn by the pretended graphics card, on which painting the rest is slow.
const SOFTWARE_WEBGL = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
];

/** Pages that have no 3D view are painted more cheaply with no pretence of a graphics card. */
export function launchBrowser({ hasGpu = true } = {}) {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = BROWSERS.flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  ).find(existsSync);
  if (!executablePath) {
    throw new Error("chromium is not on the PATH");
  }
  return requirePackage("playwright-core").chromium.launch({
    executablePath,
    args: [...(hasGpu ? SOFTWARE_WEBGL : ["--disable-gpu"]), "--disable-background-networking"],
  });
}

/**
 * The page also keeps its `errors`, the `addresses` that it asked for, its `requests` to the daemon,
 * and the set of those that are `answered`.
 */
export async function openViewer(browser, url, { width, height, prepare, ...device }) {
  const page = await browser.newPage({ viewport: { width, height }, ...device });
  const errors = [];
  const addresses = [];
  const requests = [];
  const answered = new WeakSet();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => addresses.push(request.url()));
  page.on("websocket", (socket) => {
    addresses.push(socket.url());
    const byId = new Map();
    socket.on("framesent", ({ payload }) => {
      const request = JSON.parse(payload);
      requests.push(request);
      byId.set(request.id, request);
    });
    socket.on("framereceived", ({ payload }) => {
      const request = typeof payload === "string" && byId.get(JSON.parse(payload).re);
      if (request) {
        answered.add(request);
      }
    });
  });
  if (prepare) {
    await page.addInitScript(prepare);
  }
  await page.goto(url);
  return Object.assign(page, { errors, addresses, requests, answered });
}

/** A `prepare` that spares the 3D view, which is most of the cost of a page. */
export function withoutWebGL() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === "2d" ? getContext.call(this, kind, options) : null;
  };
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

/** The clearly different colours in what the page shows, or in a rectangle of it, as [red, green, blue]. */
export async function colorsIn(page, clip) {
  const picture = (await page.screenshot({ clip })).toString("base64");
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
    brush.drawImage(image, 0, 0);
    const pixels = new Uint32Array(brush.getImageData(0, 0, image.width, image.height).data.buffer);
    const colors = [...new Set(pixels.map((pixel) => pixel & 0xf0f0f0))];
    return colors.map((color) => [color & 0xff, (color >> 8) & 0xff, color >> 16]);
  }, picture);
}

export async function countColors(page, clip) {
  return (await colorsIn(page, clip)).length;
}

/** Starts a daemon on some world files, or on the built-in ones, with a client in a world that is paused at its start. */
export async function servePaused(context, world, files = [], trace = "story") {
  const daemon = await startDaemon(files);
  context.after(() => daemon.stop());
  const client = await Client.connect(daemon);
  const { scene } = await client.must("join", { world, stream: "none", trace });
  await client.must("pause");
  await client.must("reset");
  return { daemon, client, scene };
}

/** Shows all of the ground from above, and returns a way to find a point of it on the page. */
export async function seeFromAbove(page, [width, depth], tick) {
  await page.keyboard.press("3");
  await pictureAt(page, tick);
  await page.keyboard.press("0");
  await pictureAt(page, tick);
  const clear = await page.locator(".picture").boundingBox();
  const pixelsPerMetre = Math.min(clear.width / width, clear.height / depth);
  return ([x, y]) => ({
    x: clear.x + clear.width / 2 + (x - width / 2) * pixelsPerMetre,
    y: clear.y + clear.height / 2 - (y - depth / 2) * pixelsPerMetre,
  });
}

export function button(within, name) {
  return within.getByRole("button", { name, exact: true });
}

/**
 * Does something on a page, and returns its next request of that kind. It waits for the answer too:
 * until then, the test's own client could overtake the request.
 */
export async function requestAfter(page, op, act) {
  const before = page.requests.length;
  await act();
  const request = await until(
    () => page.requests.slice(before).find((request) => request.op === op),
    `a ${op} request`,
  );
  await until(() => page.answered.has(request), `the answer to ${op}`);
  return request;
}

/** Does something on a page, and waits until a notice has said some words, however briefly. */
export async function noticeAfter(page, words, act) {
  const lookout = await page.locator(".toasts").evaluateHandle((toasts, words) => {
    const lookout = { hasSeen: false };
    new MutationObserver(() => {
      lookout.hasSeen ||= toasts.textContent.includes(words);
    }).observe(toasts, { subtree: true, childList: true, characterData: true });
    return lookout;
  }, words);
  await act();
  await until(() => lookout.evaluate(({ hasSeen }) => hasSeen), `the notice '${words}'`);
}

/** An author's page fetches the editors by itself. A daemon that stops meanwhile makes that an error. */
export async function editorsLoaded(page) {
  const address = await until(() => page.addresses.find((each) => /\/editors-\w+\.js$/.test(each)));
  await page.evaluate(async (address) => void (await import(address)), address);
}

export async function placeOf(client, object) {
  const { x, y } = (await client.must("inspect", { object })).object;
  return [x, y];
}

export function metresBetween([x, y], [otherX, otherY]) {
  return Math.hypot(otherX - x, otherY - y);
}
