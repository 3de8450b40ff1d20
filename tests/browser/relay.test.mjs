// The studio behind a real relay, with two daemons that each have their own tokens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startCluster } from "../daemon/cluster.mjs";
import { greenFile, makeToken, newDataFolder, yardFile } from "../daemon/fixtures.mjs";
import { bearer, until } from "../daemon/support.mjs";
import { launchBrowser, openViewer, withoutWebGL } from "./support.mjs";

const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.25 };

test("an author keeps their token, world and edit while the owner and the relay restart", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const cluster = await startCluster(t);
  const data = newDataFolder();
  const token = makeToken(data, "author");
  const args = [yardFile(), "--auth", "--data", data];
  await cluster.owner([greenFile(), "--auth"]);
  const owner = await cluster.owner(args);
  await (await owner.join("yard", { token, stream: "none" })).must("pause");
  const relay = await cluster.relay();
  const page = await openViewer(
    browser,
    `${relay.url}/?world=yard&tab=Stage#token=${token}`,
    WINDOW,
  );
  const title = page.getByRole("textbox", { name: "Title" });
  await title.waitFor();

  const waitsOn = () => {
    const joinCount = () => page.requests.filter(({ op }) => op === "join").length;
    const before = joinCount();
    return until(() => joinCount() > before + 1, "the page to go on asking for its world");
  };
  await owner.stop();
  await page.getByText("The relay has lost the daemon").waitFor();
  await title.fill("Barn");
  await title.press("Enter");
  await waitsOn();
  await relay.stop();
  await cluster.relay(["--port", new URL(relay.url).port]);
  await waitsOn();
  const start = await openViewer(browser, `${relay.url}/?worlds`, {
    ...WINDOW,
    storageState: await page.context().storageState(),
    prepare: withoutWebGL,
  });
  await start.getByRole("alert").getByText("No daemon that is running knows").waitFor();

  const heir = await cluster.owner(args);
  const witness = await heir.join("yard", { token, stream: "none" });
  await until(async () => (await witness.must("document")).rev === 1);
  const { title: stored } = await (
    await fetch(`${heir.url}/worlds/yard`, { headers: bearer(token) })
  ).json();
  assert.equal(stored, "Barn");
  await page.reload();
  await page.getByLabel("Connection").getByText("Live").waitFor();
  await start.reload();
  await start.getByRole("link", { name: "Barn" }).waitFor();
});
