// The Story tab, by mouse and keyboard.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { readProjectJson, scratchFile, until } from "../daemon/support.mjs";
import { enter, expectPart, field, openEditor, stepInsteadOfResuming } from "./eventing.mjs";
import { importViewerModules } from "./modules.mjs";
import {
  boardOf,
  card,
  dragOntoStep,
  dragToNewBeat,
  drawEdge,
  fillForm,
  formOf,
  lookUp,
  plannerAnswered,
  selectStep,
} from "./plotting.mjs";
import { button, launchBrowser, servePaused } from "./support.mjs";

const MARKET = readProjectJson("server/worlds/market.json");
const COURT = {
  walkon: 1,
  use: ["standard"],
  ground: { size: [12, 10] },
  objects: {
    ann: { type: "actor", at: [2, 2] },
    bob: { type: "thief", at: [9, 7] },
    stool: { type: "chair", at: [4, 4] },
  },
  arcs: { tale: { steps: {} } },
};

let browser;
before(async () => {
  browser = await launchBrowser({ hasGpu: false });
});
after(() => browser.close());

async function openStory(context, name, world) {
  const { daemon, client } = await servePaused(context, name, [scratchFile(`${name}.json`, world)]);
  const page = await openEditor(browser, daemon, name, "Story");
  context.after(async () => {
    await page.close();
    assert.deepEqual(page.crashes, []);
  });
  return { client, page };
}

/** An arc's steps without their names or their order: an edge leads to the other step itself. */
function meaningOf({ beats, steps }) {
  const inOrder = (entries) => Object.entries(entries ?? {}).sort();
  const describe = (name) => {
    const { cast, with: given, after = [], ends_with = [], ...rest } = steps[name];
    const edges = [after, ends_with].map((others) => [others].flat().map(describe).sort());
    return [inOrder(rest), inOrder(cast), inOrder(given), edges];
  };
  const told = Object.keys(steps).map((name) => JSON.stringify(describe(name)));
  return { beats, steps: told.sort() };
}

test("the thief who gets away is turned into the thief who is caught", async (t) => {
  const { thief_escapes, thief_caught } = MARKET.arcs;
  const shots = Object.fromEntries(
    Object.entries(MARKET.shots).filter(([, { arc }]) => arc === "thief_escapes"),
  );
  const { client, page } = await openStory(t, "market", {
    ...MARKET,
    arcs: { thief_escapes },
    shots,
  });
  const change = async (step, fields) => {
    await selectStep(page, step);
    await fillForm(page, fields);
  };
  const addBeside = async (event, fields) => {
    await (await lookUp(page, "Events", event)).press("Enter");
    await fillForm(page, fields);
  };
  const addTo = async (beat, event, fields) => {
    await button(page, `Select beat ${beat}`).click();
    await addBeside(event, fields);
  };
  const stare = (who, time, until) => ({ who, at: "Thief", time, "Ends with": until });

  // Tom returns the wallet, so that nobody has to search for it.
  await button(page, "Actions of beat 3").click();
  await page.getByRole("menuitem", { name: "Delete with its steps" }).click();
  await change("Drop", { Event: "DropAndReturn", finder: "Tom", to: "29, 19.5" });
  await fillForm(page, { "Starts after": "Hero strolls" });
  await change("Hero strolls", { Event: "GoTo", to: "28.5, 23.5" });
  await button(formOf(page), "Remove Browse from Starts after").click();
  await formOf(page).getByLabel("Beat").selectOption("2");
  await addBeside("WaitAt", { at: "34, 22", "Ends with": "Hero strolls", who: "Businessman" });
  await change("Friend arrives", { "Ends with": "Drop" });

  // He keeps an eye on the thief, and raises the alarm.
  await addTo(5, "LookAt", stare("Tom", "120s", "Plot"));
  await addTo(7, "LookAt", stare("Tom", "120s", "The wallet is lifted"));
  await selectStep(page, "Slip away");
  for (const step of ["The thief gloats", "Bow", "Applaud"]) {
    await card(page, step)
      .locator("header")
      .click({ modifiers: ["Shift"] });
  }
  await page.keyboard.press("Delete");
  await addTo(8, "RaiseAlarm", { thief: "Thief" });
  await drawEdge(page, "Hero stands", "after", "Raise alarm");
  await dragOntoStep(page, "Tom", "Raise alarm");
  await addBeside("LookAt", { "Starts after": "Friend stands" });
  await fillForm(page, stare("Tom's friend", "60s", "Raise alarm"));

  // The chase, with the whole market looking on.
  await dragToNewBeat(page, "Chase");
  await fillForm(page, { hero: "Tom", friend: "Tom's friend", thief: "Thief" });
  await dragToNewBeat(page, "Recover");
  await fillForm(page, { hero: "Tom", thief: "Thief" });
  await addBeside("LookAt", stare("Tom's friend", "120s", "Recover"));
  await addBeside("React", { to: "Thief", "Starts after": "Hero stands", "Ends with": "Recover" });
  await formOf(page).getByLabel("Beat").selectOption("No beat");
  await fillForm(page, { crowd: "plaza_crowd" });
  for (const crowd of ["produce_crowd", "craft_crowd", "garden_crowd"]) {
    await button(formOf(page), "Duplicate step").click();
    await fillForm(page, { crowd });
  }

  for (const beat of [2, 5, 8, 9, 10]) {
    await enter(page, `Title of beat ${beat}`, thief_caught.beats[beat]);
  }
  await expectPart(client, "arcs/thief_escapes/beats", thief_caught.beats);
  const { arcs } = (await client.must("document")).document;
  assert.deepEqual(meaningOf(arcs.thief_escapes), meaningOf(thief_caught));
});

test("the diagram keeps a story sound", async (t) => {
  const { client, page } = await openStory(t, "court", COURT);
  const expectStep = (path, wanted) => expectPart(client, `arcs/tale/steps/${path}`, wanted);
  const refusal = (words) => boardOf(page).getByRole("alert").getByText(words).waitFor();

  await t.test("refuses a wrong role, and says why", async () => {
    await dragToNewBeat(page, "Steal");
    await plannerAnswered(page);
    await (await lookUp(page, "Objects", "ann")).dragTo(card(page, "Steal").getByText("thief?"));
    await refusal("ann is an actor, but “thief” must be a thief.");
    await dragOntoStep(page, "bob", "Steal");
    await expectStep("steal/cast", { thief: "bob" });
  });

  await t.test("moves a step down whose actor is busy, unless the role is passive", async () => {
    await (await lookUp(page, "Events", "LookAt")).click();
    await fillForm(page, { at: "bob" });
    await expectStep("look_at", { beat: 1, event: "LookAt", cast: { at: "bob" } });
    await fillForm(page, { at: "stool", who: "bob" });
    await page.getByText("bob is busy with “Steal”, so “Look at” goes in beat 2.").waitFor();
    await expectStep("look_at/beat", 2);
  });

  await t.test("refuses an edge that would close a circle", async () => {
    await drawEdge(page, "Look at", "after", "Steal");
    await refusal("“Steal” cannot start after “Look at”");
  });

  await t.test("copies, moves, casts and deletes by keyboard", async () => {
    const press = async (key, focus) => {
      await page.keyboard.press(key);
      await focus.and(page.locator(":focus")).waitFor();
    };
    await selectStep(page, "Steal");
    await press("ArrowDown", button(page, "Look at"));
    await press("Control+d", button(page, "Look at 2"));
    await expectStep("look_at_2/beat", 3);
    await press("Enter", field(formOf(page), "who"));
    await page.keyboard.type("ann\n");
    await press("Escape", button(page, "Look at 2"));
    await page.keyboard.press("Alt+ArrowUp");
    await expectStep("look_at_2", { beat: 2, event: "LookAt", cast: { at: "stool", who: "ann" } });
    await page.keyboard.press("Delete");
    await expectStep("look_at_2", undefined);
    await selectStep(page, "Look at");
  });

  await t.test("marks a step that would never end, until it ends with another", async () => {
    await (await lookUp(page, "Events", "WaitAt")).click();
    const warning = card(page, "Wait at").getByText("It never ends by itself.");
    await warning.waitFor();
    await drawEdge(page, "Wait at", "ends_with", "Look at");
    await expectStep("wait_at/ends_with", "look_at");
    await warning.waitFor({ state: "detached" });
    await button(page, "Delete step").click();
  });

  await t.test("marks a false precondition, and fills in what is missing", async () => {
    await dragToNewBeat(page, "Stand");
    await dragOntoStep(page, "bob", "Stand");
    await card(page, "Stand")
      .getByText(/seated/)
      .waitFor();
    await button(page, "Fill in").click();
    await button(page, "Reject Sit").click();
    await card(page, "Sit").waitFor({ state: "detached" });
    await button(page, "Reject all").click();
    await button(page, "Fill in").click();
    await button(page, "Accept Sit").waitFor();
    await expectStep("sit", undefined);
    await button(page, "Accept all").click();
    await expectStep("sit/cast", { who: "bob", seat: "stool" });
    await expectStep("steal/cast", { thief: "bob", victim: "ann" });
    await expectStep("stand/cast", { who: "bob" });
    await plannerAnswered(page);
    assert.equal(
      await card(page, "Stand")
        .getByText(/seated/)
        .count(),
      0,
    );
  });

  await t.test("plans towards a goal, and lights the steps as they play", async () => {
    await button(page, "Set a goal").click();
    await page.keyboard.type("ann.seated\n");
    await expectPart(client, "arcs/tale/goal", "ann.seated");
    await stepInsteadOfResuming(page);
    await button(page, "Play arc").click();
    await page.getByText("Playing.").waitFor();
    const isRunning = ({ status }) => status === "running";
    await until(async () => {
      await client.must("step");
      return client.pushes("arcs").at(-1)?.arcs.at(-1)?.steps.some(isRunning);
    });
    await page.getByRole("article").getByText("running").first().waitFor();
    await client.must("step", { ticks: 1200 });
    await card(page, "Sit 2").getByText("done").waitFor();
    await page.getByText("Played to the end.").waitFor();
  });
});

test("a condition that will be false is said in English, or else quoted", async () => {
  const { needs } = await importViewerModules(["./editors/story/needs"]);
  const said = {
    "not 'Zoë or me'.seated": "Zoë or me not to be seated",
    "ann.has_wallet or bob.self_trust >= 0.5":
      "ann to have wallet, or bob’s self trust to be at least 0.5",
    "friend_of(ann, bob)": "ann to be friend of bob",
    "robbed(bob, ann)": "`robbed(bob, ann)`",
  };
  for (const [condition, words] of Object.entries(said)) {
    assert.equal(
      needs.needInWords(`\`${condition}\` is false`),
      `Needs ${words}, which will not be so.`,
    );
  }
  assert.equal(needs.needInWords("nobody fits `thief`"), null);
});

test("a key whose value is null is absent from a card", async () => {
  const { endless, words } = await importViewerModules(["./endless", "./words"], "editors/story");
  assert.equal(endless.isEndless({ repeat: "wait 1s", do: null }), true);
  assert.equal(endless.isEndless({ repeat: null, sequence: ["wait 1s"] }), false);
  assert.deepEqual(
    words.argumentsInWords({ with: { line: null, to: [1, 2] } }, () => false),
    ["to 1, 2"],
  );
});
