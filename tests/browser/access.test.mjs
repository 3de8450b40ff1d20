// Signing in, sharing and roles, in a page that nginx offers under a sub-path.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serveGuarded } from "../daemon/fixtures.mjs";
import { startProxy } from "../daemon/nginx.mjs";
import { button, launchBrowser, openViewer } from "./support.mjs";

const WINDOW = { width: 800, height: 500, deviceScaleFactor: 0.25 };
const CONTROLS = ["Share", "Reset the world", "Play as"];

/** Those of `CONTROLS` that the page offers, with an actor selected. */
async function controlsOf(page) {
  await page.locator(".connection.live").waitFor();
  await page.keyboard.press("n");
  await page.getByLabel("Inspector").waitFor();
  const counts = await Promise.all(CONTROLS.map((name) => button(page, name).count()));
  return CONTROLS.filter((_, index) => counts[index] > 0);
}

async function makeLink(page, role) {
  await page.getByLabel("Role").selectOption(role);
  await page.getByLabel("Name").fill(`<b>${role}s</b>`);
  await button(page, "Make a link").click();
  await page.getByRole("listitem").getByText(`<b>${role}s</b>`).waitFor();
  return page.getByLabel("Link", { exact: true }).inputValue();
}

test("an author signs in, shares links for two roles, and revokes one", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const daemon = await serveGuarded(t);
  const token = daemon.token("author");
  await (await daemon.join("yard", { token, stream: "none" })).must("pause");
  const url = await startProxy(t, daemon);

  const author = await openViewer(browser, url, WINDOW);
  for (const text of ["wrong", ` ${token} `]) {
    await author.getByLabel("Token").fill(text);
    await button(author, "Sign in").click();
    await author.getByText(text === "wrong" ? "That token is unknown" : "Live").waitFor();
  }
  assert.deepEqual(await controlsOf(author), CONTROLS);
  await button(author, "Share").click();
  const [forPlayers, forViewers] = [
    await makeLink(author, "player"),
    await makeLink(author, "viewer"),
  ];

  const guest = await openViewer(browser, forPlayers, WINDOW);
  assert.deepEqual(await controlsOf(guest), ["Play as"]);
  assert.equal(guest.url(), `${url}/?world=yard`);
  await guest.goto(forViewers);
  await guest.locator(".account").getByText("viewer").waitFor();
  await guest.reload();
  assert.deepEqual(await controlsOf(guest), []);
  await guest.keyboard.press("Space");
  await guest.keyboard.press("Enter");

  const viewers = author.getByRole("listitem").filter({ hasText: "<b>viewers</b>" });
  await button(viewers, "Revoke").click();
  await button(viewers, "Really revoke").click();
  await guest.getByRole("alert").getByText("revoked").waitFor();
  assert.ok(!guest.requests.some(({ op }) => ["resume", "possess"].includes(op)));
  await guest.reload();
  await guest.locator(".account").getByText("player").waitFor();
  await guest.locator(".connection.live").waitFor();

  await guest.getByRole("button", { name: "Sign out" }).click();
  await guest.reload();
  await guest.getByLabel("Token").waitFor();
  for (const page of [author, guest]) {
    assert.deepEqual(page.errors, []);
    assert.ok(page.addresses.every((address) => /\/sim\b/.test(address) && !/wk_/.test(address)));
  }
});
