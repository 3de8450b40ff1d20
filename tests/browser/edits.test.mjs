// The viewer while its world is edited.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { add, edit, remove } from "../daemon/editing.mjs";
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
const isRed = ([red, green, blue]) => red > 96 && red > 3 * green && red > 3 * blue;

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

  const { x, y } = pixelOf([8, 6]);
  const hasRed = async () => (await colorsIn(page, { x, y, width: 4, height: 4 })).some(isRed);
  assert.equal(await hasRed(), false);
  const polygon = JSON.parse("[[6, 4], [10, 4], [10, 8], [6, 8]]");
  await edit(client, [
    add("/ground/obstacles", { block: { polygon, height: 0.5, look: { color: "#ff0000" } } }),
    add("/objects/aaron", { type: "actor", at: [1, 1] }),
  ]);
  await until(hasRed);
  await edit(client, remove("/ground/obstacles"));
  await until(async () => !(await hasRed()));
  assert.ok(await heading.isVisible());

  writeFileSync(path, `${readFileSync(path, "utf8")}}`);
  await page.getByText(/yard.json is out of step at line/).waitFor();
  assert.equal(page.requests.filter(({ op }) => op === "join").length, 1);
  assert.deepEqual(page.errors, []);
});
