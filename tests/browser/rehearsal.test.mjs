// From a dropped map to a rehearsed arc with a pinned step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { add, documentOf, edit } from "../daemon/editing.mjs";
import { serve } from "../daemon/fixtures.mjs";
import { LANE_TMX, WALLS_TSX } from "../daemon/maps.mjs";
import { until } from "../daemon/support.mjs";
import { button, launchBrowser, openViewer, requestAfter, withoutWebGL } from "./support.mjs";

const STORY = [
  add("/types/acrobat", { is: "actor", state: { nerve: { between: [0, 1] } } }),
  add("/objects/ann", { type: "acrobat", at: [1, 1] }),
  add("/events", {
    Leap: { roles: { who: "acrobat" }, pre: "who.nerve > 0.3", do: "who: go_to [7, 1]" },
    Bow: { roles: { who: "acrobat" }, do: "wait 1s..2s" },
  }),
  add("/arcs", {
    dare: {
      steps: {
        leap: { beat: 1, event: "Leap", cast: { who: "ann" } },
        bow: { beat: 2, event: "Bow", cast: { who: "ann" } },
      },
    },
  }),
];

function drop(page, files) {
  return page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) {
      dataTransfer.items.add(new File([text], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

test("a map is dropped, a step pinned, the arc rehearsed and a failing seed opened", async (t) => {
  const daemon = await serve(t);
  const browser = await launchBrowser({ hasGpu: false });
  t.after(() => browser.close());
  const size = { width: 1280, height: 720, prepare: withoutWebGL };
  const page = await openViewer(browser, `${daemon.url}/?worlds`, size);
  const dialog = page.getByRole("dialog");

  await button(page, "Import a map").waitFor();
  await drop(page, { "lane.tmx": LANE_TMX, "walls.png": "" });
  await dialog
    .getByText(/lane.tmx, line 3, column \d+: Cannot read '..\/sets\/walls.tsx'/)
    .waitFor();
  const choosing = page.waitForEvent("filechooser");
  await button(dialog, "Add files").click();
  const tileset = { name: "walls.tsx", mimeType: "text/xml", buffer: Buffer.from(WALLS_TSX) };
  await (await choosing).setFiles(tileset);
  await dialog.getByText("solid tiles 3").waitFor();
  await dialog.getByLabel("People").fill("2");
  await button(dialog, "Create").click();
  await page.waitForURL(/world=lane/);
  assert.equal((await documentOf(daemon, "lane")).objects["town visitor"].count, 2);

  const client = await daemon.join("lane", { stream: "none" });
  await edit(client, STORY);
  await page.getByRole("tab", { name: "Story" }).click();
  const bow = page.getByRole("article", { name: "Bow" });
  await button(bow, "Bow").click();
  await page.getByLabel("Pinned to").fill("2");
  await page.keyboard.press("Enter");
  await bow.getByText(/cannot start before about 4.1 s: “Leap” takes .*ann walks 6 m/).waitFor();

  await button(page, "Rehearse").click();
  await dialog.getByText(/Finished on 1\d of 20 seeds/).waitFor();
  await dialog.getByText(/late on (\d+) of \1, by/).waitFor();
  const opening = () => dialog.getByRole("button", { name: /^Seed/ }).first().click();
  const { seed } = await requestAfter(page, "reset", opening);
  const { arcs } = await client.push("arcs", (push) => push.arcs[0]?.status === "blocked");
  assert.deepEqual([arcs[0].started, (await client.must("status")).seed], [1, seed]);

  await drop(page, { "wide.tmx": LANE_TMX, "walls.tsx": WALLS_TSX });
  await button(dialog, "Replace this world’s ground").click();
  await dialog.getByLabel("Tile").fill("3");
  await button(dialog, "Replace").click();
  await until(async () => (await documentOf(daemon, "lane")).ground.size[0] === 24);
  assert.equal((await documentOf(daemon, "lane")).arcs.dare.steps.bow.at, "2s");
  assert.deepEqual(page.errors, []);
});
