// An author's whole job in the Shots tab.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFile, until } from "../daemon/support.mjs";
import { yard } from "./shooting.mjs";
import {
  button,
  launchBrowser,
  openViewer,
  pictureAt,
  seeFromAbove,
  servePaused,
} from "./support.mjs";

test("cameras are placed by hand and proposed, looked through, and undone", async (context) => {
  const world = yard(0);
  const { daemon, client } = await servePaused(context, "yard", [scratchFile("yard.json", world)]);
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await openViewer(browser, `${daemon.url}/?world=yard&tab=Shots`, {
    width: 1000,
    height: 690,
  });
  const document = async () => (await client.must("document")).document;
  const camera = (isReady) =>
    until(async () => {
      const { camera1 } = (await document()).cameras ?? {};
      return camera1 && isReady(camera1) && camera1;
    });
  const hash = async () => (await client.must("status", { hash: true })).hash;
  const frame = page.locator(".viewfinder");
  const before = await hash();

  await pictureAt(page, 0);
  await button(page, "Camera from view").click();
  const made = await camera(() => true);
  await page.getByRole("combobox", { name: "Aspect" }).fill("2.39:1");
  await page.keyboard.press("Enter");
  await page.locator('.viewfinder[data-slate$="2.39:1"]').waitFor();
  const { x, y, width, height } = await frame.boundingBox();
  assert.ok(Math.abs(width / height - 2.39) < 0.02);

  await button(page, "Adjust").click();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 40, y + height / 2, { steps: 2 });
  await page.mouse.up();
  const turned = await camera(({ at }) => at[0] !== made.at[0]);
  assert.deepEqual(turned.looks_at, made.looks_at);

  await button(page, "Orbit").click();
  const pixelOf = await seeFromAbove(page, world.ground.size, 0);
  await button(page, "Pick in the view").click();
  const bob = pixelOf(world.objects.bob.at);
  await page.mouse.click(bob.x, bob.y);
  const following = await camera(({ follows }) => follows === "bob");
  assert.ok(Math.abs(following.at[0] + 19 - turned.at[0]) < 0.02, "it has stayed where it stood");
  assert.equal(await hash(), before);

  await button(page, "Look through").click();
  await button(page, "New shot").click();
  const own = await until(async () => (await document()).shots);
  assert.deepEqual(own, { shot1: { camera: "camera1", arc: "meet", beat: 1 } });
  const refused = await client.ask("edit", {
    key: "gone",
    patch: [{ op: "remove", path: "/cameras/camera1" }],
  });
  assert.match(refused.error.faults[0].message, /in use at \/shots\/shot1\/camera/);

  await button(page, "Propose shots").click();
  const rows = page.getByRole("list", { name: "Proposed shots" }).getByRole("button");
  await rows.last().click();
  const count = await rows.count();
  assert.deepEqual((await document()).shots, own, "a proposal is no edit");
  await button(page, "Accept").click();
  const { shots } = await until(async () => {
    const now = await document();
    return now.shots.meet_1 && now;
  });
  assert.equal(Object.keys(shots).length, count);
  await page.locator(`.viewfinder[data-camera="${shots[`meet_${count}`].camera}"]`).waitFor();
  await page.locator('[data-lane="Shots"] .span').nth(1).waitFor({ state: "attached" });

  await button(page, "Back to live").click();
  await client.must("play_arc", { arc: "meet" });
  await client.must("step", { ticks: 200 });
  const { marks } = await client.must("timeline");
  await client.must("reset");
  await client.must("play_arc", { arc: "meet" });
  await client.must("step", {
    ticks: marks.find((mark) => mark.kind === "beat" && mark.beat === 2).from + 5,
  });
  const second = Object.values(shots).find(({ beat, time }) => beat === 2 && !time);
  await page.locator(`.viewfinder[data-camera="${second.camera}"]`).waitFor();

  await page.keyboard.press("Control+z");
  await camera(({ follows }) => follows === "bob");
  assert.deepEqual((await document()).shots, own);
  assert.deepEqual(page.errors, []);
});
