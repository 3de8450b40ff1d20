// Meddles with the heist in the example world `bank`, and reads what the page says of its plan.
import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../daemon/support.mjs";
import { button, launchBrowser, openViewer, requestAfter, servePaused } from "./support.mjs";

const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.25 };

test("bank: the page shows the plan, and what a player's deeds do to it", async (context) => {
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const { daemon, client } = await servePaused(context, "bank");
  const page = await openViewer(browser, `${daemon.url}/?world=bank`, WINDOW);
  const plan = page.getByRole("region", { name: "Plan", exact: true });
  const row = (text) =>
    plan.getByRole("listitem").filter({ has: page.getByText(text, { exact: true }) });
  const notice = (text) => page.getByRole("status").filter({ hasText: text }).innerText();
  const planAfter = async (outcome, act) => {
    const before = client.records.length;
    await act();
    await until(async () => {
      await client.must("step", { ticks: 20 });
      return client.records
        .slice(before)
        .some((record) => record.kind === "plan" && outcome.test(record.outcome));
    }, `a plan that is ${outcome}`);
  };
  // The page gives a paused world one step after a command.
  const choose = (label, outcome) => {
    const offer = page.getByRole("button", { name: label, disabled: false });
    return planAfter(outcome, () => requestAfter(page, "step", () => offer.click()));
  };

  await page.getByRole("region", { name: "Stories" }).getByText("The heist").waitFor();
  await requestAfter(page, "possess", () => page.getByLabel("Play as").selectOption("robin"));
  await planAfter(/planned/, () => client.must("play_arc", { arc: "heist" }));
  assert.match(await notice("filled in"), /12 steps added/);
  assert.equal(await plan.locator("li[data-planned]").count(), 12);
  assert.equal(await plan.locator("li:not([data-planned])").count(), 4);
  await button(plan, "Show every reason").click();
  assert.match(await row("Buy pistol").innerText(), /“Hands up!” needs duchess\.armed/);

  await choose("Buy the only pistol", /impossible/);
  assert.match(await notice("cannot reach its end"), /shop\.has_pistol.*if the world changes/);

  await choose("Return the pistol", /bridged|replanned|cleared/);
  await row("Buy pistol").and(plan.locator('[data-change="added"]')).waitFor();

  await choose("Open the office", /pruned/);
  assert.match(
    await notice("got shorter"),
    /office_door\.open.*Dropped: Open office \(\w+\)\. \d+ steps kept/,
  );
  assert.equal(await row("Open office").getAttribute("class"), "dropped");
  assert.deepEqual(page.errors, []);

  await page.setViewportSize({ width: 390, height: 720 });
  await page.reload();
  await button(page, "Plan").click();
  await row("Buy pistol").waitFor();
});
