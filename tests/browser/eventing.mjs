// What an author does in the Events and Characters tabs, by mouse and keyboard.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { until } from "../daemon/support.mjs";
import { button, openViewer, withoutWebGL } from "./support.mjs";

/** Opens an editor with no 3D view. */
export async function openEditor(browser, daemon, world, tab) {
  const url = `${daemon.url}/?world=${world}&tab=${tab}`;
  const page = await openViewer(browser, url, { width: 1280, height: 900, prepare: withoutWebGL });
  page.crashes = [];
  page.on("pageerror", (error) => page.crashes.push(error.stack));
  return page;
}

/** Waits until the daemon's world has a value at a path such as "events/Wave/do". */
export async function expectPart(client, path, wanted) {
  let found;
  const matches = async () => {
    const { document } = await client.must("document");
    found = path.split("/").reduce((part, key) => part?.[key], document);
    return isDeepStrictEqual(found, wanted);
  };
  await until(matches).catch(() => assert.deepEqual(found, wanted));
}

/** Waits until the page has heard back about all of its edits, which the daemon has a little sooner. */
export function allSaved(page) {
  return page.getByLabel("Your edits").getByText("Saved").waitFor();
}

/** The page's next `resume` steps one tick instead, so that nothing is over before it is looked at. */
export function stepInsteadOfResuming(page) {
  return page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      const request = JSON.parse(text);
      if (request.op === "resume") {
        WebSocket.prototype.send = send;
        request.op = "step";
      }
      send.call(this, JSON.stringify(request));
    };
  });
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** Any field that is typed into. */
export function field(within, name) {
  return within.getByLabel(name, { exact: true }).and(within.locator("input, textarea"));
}

export async function enter(within, name, text) {
  await field(within, name).fill(text);
  await field(within, name).press("Enter");
}

export function block(page, name) {
  return page.getByRole("treeitem", { name, exact: true });
}

export function palette(page, name) {
  return button(page.getByRole("list", { name: "Blocks" }), name);
}

/** Clicks between a render that polling causes and its effects, as happens on a busy machine. */
export function clickAmidPolling(target) {
  return target.evaluate(async (element) => {
    // React's scheduler posts itself one message for the render, and another for the effects.
    const { postMessage } = MessagePort.prototype;
    const nextTask = () =>
      new Promise((resolve) => {
        MessagePort.prototype.postMessage = function (message) {
          MessagePort.prototype.postMessage = postMessage;
          resolve(() => this.postMessage(message));
        };
      });
    const render = await nextTask();
    render();
    const runEffects = await nextTask();
    element.click();
    runEffects();
  });
}

/** Presses a button that asks for a name, and gives it. */
export async function createNamed(page, action, name) {
  await button(page, action).click();
  await enter(page.getByRole("dialog"), "Name", name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/**
 * Makes an event in which `who` walks up to `other`, says a line and waves; both are actors. It
 * takes about 5 s and the walk. Leaves the Events tab open.
 */
export async function makeEvent(page, name = "Distract", line = "Look over there!") {
  await page.getByRole("tab", { name: "Events" }).click();
  await createNamed(page, "New event", name);
  await button(page, "Add a role").click();
  await palette(page, "Approach").click();
  await palette(page, "Say").click();
  await enter(page, "Words", line);
  await palette(page, "Play").click();
  await block(page, "who: Play wave 2s").waitFor();
}
