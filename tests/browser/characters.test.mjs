// The Characters tab, by mouse and keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scratchFile, until } from "../daemon/support.mjs";
import {
  block,
  clickAmidPolling,
  createNamed,
  enter,
  expectPart,
  openEditor,
  palette,
} from "./eventing.mjs";
import { button, launchBrowser, servePaused } from "./support.mjs";

const GREEN = {
  walkon: 1,
  use: ["standard"],
  ground: { size: [12, 10] },
  zones: {
    stage: {
      polygon: [
        [1, 1],
        [3, 1],
        [1, 3],
      ],
    },
  },
  objects: { ann: { type: "actor", at: [5, 5] }, bob: { type: "actor", at: [7, 5], heading: 180 } },
};

test("the Characters tab", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { daemon, client } = await servePaused(t, "green", [scratchFile("green.json", GREEN)]);
  const page = await openEditor(browser, daemon, "green", "Characters");
  const open = async (name, entry) => {
    await button(page.getByRole("group", { name: "What to edit" }), name).click();
    if (entry) {
      await button(page.getByRole("complementary"), entry).click();
    }
  };
  const expect = (path, wanted) => expectPart(client, path, wanted);

  await t.test("makes a type with a trait, a look and motives", async () => {
    await createNamed(page, "New type", "local");
    await enter(page, "Sees as far as", "14");
    await button(page, "Traits").click();
    await createNamed(page, "Add a trait", "charm");
    await enter(page, "charm, up to", "0.9");
    await button(page, "Look").click();
    const picture = () => page.getByRole("img", { name: "How local_1 looks" }).getAttribute("src");
    const bare = await picture();
    await page.getByRole("combobox", { name: "Hat" }).selectOption("top_hat");
    await until(async () => (await picture()) !== bare);
    await open("Motives");
    await enter(page, "Add to Motives", "play");
    await enter(page, "Add to Motives", "greed");
    await button(page, "Move greed up").click();
    await expect("types/local", {
      is: "actor",
      sight: { range: 14 },
      state: { charm: { between: [0.5, 0.9] } },
      look: { hat: "top_hat" },
      motives: ["greed", "play"],
    });
  });

  await t.test("sets relations, feelings, modifiers and contexts", async () => {
    await open("Relations", "friend_of");
    await enter(page, "From", "ann");
    await enter(page, "To", "bob");
    await page.getByRole("checkbox", { name: "Both ways" }).check();
    await button(page, "Add the pair").click();
    await expect("relations/friend_of", [
      ["ann", "bob"],
      ["bob", "ann"],
    ]);
    await open("Feelings");
    await createNamed(page, "New feeling", "joy");
    await enter(page, "Add to Motives", "greed");
    await expect("feelings", { joy: { greed: 3 } });
    await open("Modifiers", "Perform");
    await page.getByRole("checkbox", { name: "Others notice it" }).check();
    await enter(page, "Add to Opinion of the doer changes by", "joy");
    await expect("events/Perform/seen", { change: { joy: 0.2 } });
    await open("Contexts", "stage");
    await enter(page, "Add to Traits", "joy");
    await enter(page, "joy", "2");
    await expect("zones/stage/context", { joy: 2 });
  });

  await t.test("makes a reaction that a witness then follows", async () => {
    await open("Reactions");
    await createNamed(page, "New reaction", "applaud");
    await button(page, "Remove touch").click();
    await enter(page, "Add to On seeing", "Perform");
    await enter(page, "Event", "Emote");
    await enter(page, "clip", "clap");
    await expect("reactions/applaud", {
      on: "Perform",
      event: "Emote",
      cast: { who: "self", at: "other" },
      with: { clip: "clap" },
    });
    await client.must("command", { event: "Perform", cast: { who: "ann" } });
    await client.must("step", { ticks: 20 });
    await open("Types", "bob");
    await open("Reactions");
    await page.getByRole("region", { name: "Watch" }).getByText("bob is doing this now").waitFor();
  });

  await t.test("builds an episode, and lights where its owner is", async () => {
    await open("Episodes");
    await createNamed(page, "New episode", "potter");
    await palette(page, "Wander").click();
    await button(page, "Wrap").click();
    await clickAmidPolling(page.getByRole("menuitem", { name: "One of" }));
    await page.getByRole("heading", { name: "Trigger, preparation and cleanup" }).click();
    await enter(page, "To clean up, however it ends", "PutDown");
    await palette(page, "Say").click();
    await enter(page, "line", "Lovely day.");
    const chat = { event: "Say", with: { line: "Lovely day." } };
    await expect("episodes/potter", {
      tree: ["LookAround", { or: ["Wander", chat], after: "PutDown" }],
    });
    await client.must("step", { ticks: 60 });
    await block(page, "LookAround").and(page.locator("[aria-current]")).waitFor();
  });

  assert.deepEqual(page.crashes, []);
});
