// The viewer while its world is edited.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { add, edit } from "../daemon/editing.mjs";
import { YARD } from "../daemon/fixtures.mjs";
import { scratchFile, until } from "../daemon/support.mjs";
import {
  colorsIn,
  launchBrowser,
  openViewer,
  pictureAt,
  seeFromAbove,
  servePaused,
} from "./support.mjs";

const WINDOW = { width: 800, height: 500, deviceScaleFactor: 0.5 };
const isRed = ([red, green, blue]) => red > 192 && green + blue < 64;

test("the viewer follows edits, keeps its camera and selection, and shows a broken file", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const path = scratchFile("yard.json", YARD);
  const { daemon, client } = await servePaused(t, "yard", [path]);
  const page = await openViewer(browser, daemon.url, WINDOW);
  await pictureAt(page, 0);
  const pixelOf = await seeFromAbove(page, YARD.ground.size, 0);
  const ann = pixelOf(YARD.objects.ann.at);
  await page.mouse.click(ann.x, ann.y);
  const heading = page.getByRole("heading", { name: "ann" });
  await heading.waitFor();

  await pictureAt(page, 0);
  const tag = page.locator(".labels").getByText("ann");

  const unzoomed = await tag.boundingBox();
  await page.mouse.move(400, 350);
  await page.mouse.wheel(0, 300);
  await until(async () => !isDeepStrictEqual(await tag.boundingBox(), unzoomed));
  await pictureAt(page, 0);
  const before = await tag.boundingBox();
  const hasRed = async () => (await colorsIn(page)).some(isRed);
  const polygon = JSON.parse("[[4, 4], [16, 4], [16, 8], [4, 8]]");
  await edit(client, [
    add("/ground/obstacles", { block: { polygon, height: 0.5, look: { color: "#ff0000" } } }),
    add("/objects/aaron", { type: "actor", at: [1, 1] }),
  ]);
  await until(hasRed);
  await client.must("undo");
  await until(async () => !(await hasRed()));
  await pictureAt(page, 0);
  assert.deepEqual(await tag.boundingBox(), before);
  await heading.waitFor();

  writeFileSync(path, `${readFileSync(path, "utf8")}}`);
  await page.getByText(/yard.json is out of step at line/).waitFor();
  assert.equal(page.requests.filter(({ op }) => op === "join").length, 1);
  assert.deepEqual(page.errors, []);
});
