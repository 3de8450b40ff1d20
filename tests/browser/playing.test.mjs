// Playing and inspecting in a small world made for it: several players, a lost link, menus and many rules.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, scratchFile, startDaemon, until } from "../daemon/support.mjs";
import {
  button,
  editorsLoaded,
  launchBrowser,
  openViewer,
  pictureAt,
  requestAfter,
  servePaused,
} from "./support.mjs";

// Nothing here reads the picture, so it may be coarse.
const WINDOW = { width: 1000, height: 640, deviceScaleFactor: 0.25 };
const IDLE_RULES = 1000;

function nod(when) {
  return { for: "local", when, event: "Nod", cast: { who: "self" } };
}

const GREEN = {
  walkon: 1,
  about: "A <b>green</b>. Ring the bell.",
  ground: { size: [24, 16], look: "plain" },
  types: { local: { is: "actor", state: { rich: false, age: 0 } } },
  objects: {
    ann: { type: "local", title: "Ann", at: [8, 8], heading: 0 },
    bob: { type: "local", title: "Bob", at: [10, 8], heading: 180 },
  },
  events: {
    Nod: { roles: { who: "local" }, do: "who: play thank 1s" },
    Shout: {
      menu: "Shout",
      roles: { who: "local" },
      params: { line: "text" },
      do: "who: say line 9s",
    },
    Tip: {
      menu: "Leave a <b>tip</b>",
      roles: { who: "local" },
      pre: "who.rich",
      do: "who: play give 1s",
    },
  },
  reactions: Object.fromEntries(
    Array.from({ length: IDLE_RULES }, (_, rule) => [
      `birthday_${rule}`,
      nod(`self.age > ${rule}`),
    ]),
  ),
  episodes: {
    fidget: {
      for: "bob",
      title: "Fidget",
      tree: {
        and: [
          { title: "First", event: "Nod" },
          { title: "Then", event: "Nod" },
        ],
      },
    },
  },
};

let browser;
before(async () => {
  browser = await launchBrowser();
});
after(() => browser.close());

async function openGreen(context) {
  const files = [scratchFile("green.json", GREEN)];
  const { daemon, client } = await servePaused(context, "green", files);
  const page = await openViewer(browser, daemon.url, WINDOW);
  context.after(() => page.close());
  return { daemon, client, page, files, panel: page.getByRole("region", { name: "Playing" }) };
}

function possessedIn(client) {
  return client
    .pushes("players")
    .at(-1)
    ?.possessed.map(({ actor }) => actor)
    .join();
}

test("a player takes only who is free, uses the menu, and keeps their actor", async (context) => {
  const { daemon, client, page, files, panel } = await openGreen(context);
  const card = page.getByRole("region", { name: "Try this" });
  assert.equal(await card.getByRole("listitem").textContent(), "Ring the bell.");
  await client.must("possess", { actor: "bob" });
  await card.locator("option:disabled", { hasText: "Bob" }).waitFor({ state: "attached" });
  await page.getByText(/Bob · player \d/).waitFor();

  await card.getByLabel("Play as").selectOption("Ann");
  await panel.getByText("Not now").click();
  const tip = panel.getByRole("button", { name: "Leave a <b>tip</b>", disabled: true });
  assert.match(await tip.textContent(), /ann\.rich is false/);
  await button(panel, "1 Shout").click();
  // These letters would walk, and the digit would pick from the menu.
  await panel.getByLabel("line").pressSequentially("was 1\n");
  await page.locator(".speech", { hasText: "was 1" }).waitFor();
  assert.ok(!page.requests.some(({ op }) => op === "walk"));

  await requestAfter(page, "possess", () => client.must("reset"));
  await until(() => possessedIn(client).includes("ann"));

  await editorsLoaded(page);
  await daemon.stop();
  const next = await startDaemon([...files, "--port", `${daemon.port}`]);
  context.after(() => next.stop());
  const rival = await Client.connect(next);
  await rival.must("join", { world: "green", stream: "none" });
  await rival.must("pause");
  await until(() => possessedIn(rival) === "ann");
  assert.equal((await rival.ask("possess", { actor: "ann" })).error.code, "busy");
  await button(panel, "Release").click();
  await until(() => possessedIn(rival) === "");
  assert.deepEqual(
    page.errors.filter((error) => !/WebSocket|ERR_CONNECTION/.test(error)),
    [],
  );
});

test("the inspector says why not, lights the trees, and lends its eyes", async (context) => {
  const { client, page } = await openGreen(context);
  const { tick } = await client.must("step", { ticks: 30 });
  await pictureAt(page, tick);
  await page.keyboard.press("p");
  const inspector = page.getByRole("complementary", { name: "Inspector" });
  await button(inspector.getByRole("region", { name: "Sees" }), "Ann").waitFor();

  await button(inspector, "Why").click();
  await inspector.getByLabel("Event", { exact: true }).fill("Tip");
  await inspector.getByText("bob.rich is false").waitFor();
  const rules = inspector.getByRole("article");
  assert.match(await rules.first().textContent(), /^Fidgetrunning/);
  await inspector.getByLabel("Search").fill("birthday_987");
  await inspector.getByText(`1 of ${IDLE_RULES + 1}`).waitFor();
  assert.match(await rules.textContent(), /unmet.*age > 987/);

  await button(inspector, "Trees").click();
  const nodes = (state) => inspector.locator(`[data-state=${state}] > .node`).allTextContents();
  await inspector.getByRole("region", { name: "Behaviour tree" }).waitFor();
  assert.deepEqual(await nodes("done"), ["First: Nod"]);
  assert.deepEqual(await nodes("now"), ["Then: Nod", "who: play thank 1s"]);

  await button(inspector, "See through their eyes").click();
  await pictureAt(page, tick);
  const clear = await page.locator(".picture").boundingBox();
  const tag = await page.locator(".label .name").boundingBox();
  assert.equal(await page.locator(".label .name").textContent(), "Ann");
  assert.ok(Math.abs(tag.x + tag.width / 2 - clear.x - clear.width / 2) < 10, "Ann is dead ahead");
  assert.ok(!page.requests.some(({ op }) => op === "possess"));
  assert.deepEqual(page.errors, []);
});
