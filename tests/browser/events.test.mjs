// The Events tab, by mouse and keyboard.
import assert from "node:assert/strict";
import { test } from "node:test";
import { add, edit } from "../daemon/editing.mjs";
import { readProjectJson, scratchFile, until } from "../daemon/support.mjs";
import {
  allSaved,
  block,
  createNamed,
  enter,
  expectPart,
  field,
  makeEvent,
  openEditor,
  palette,
  pressKeys,
  stepInsteadOfResuming,
} from "./eventing.mjs";
import { button, launchBrowser, servePaused } from "./support.mjs";

const LIBRARY = readProjectJson("server/worlds/standard.json");
const COURT = {
  walkon: 1,
  use: ["standard"],
  ground: { size: [12, 10] },
  objects: { ann: { type: "actor", at: [2, 2] }, bob: { type: "actor", at: [9, 7] } },
};

test("the Events tab", async (t) => {
  const browser = await launchBrowser({ hasGpu: false });
  t.after(() => browser.close());
  const { daemon, client } = await servePaused(t, "court", [scratchFile("court.json", COURT)]);
  const page = await openEditor(browser, daemon, "court", "Events");
  const { keyboard } = page;
  const press = (...keys) => pressKeys(page, ...keys);
  const expectTree = (tree) => expectPart(client, "events/Distract/do", tree);
  const [walk, say, wave] = [
    "who: approach other",
    'who: say "A \\"bird\\"!"',
    "who: play wave 2s",
  ];

  await t.test("makes an event from the palette", async () => {
    await makeEvent(page, "Distract", 'A "bird"!');
    await expectPart(client, "events/Distract", {
      roles: { who: "actor", other: "actor" },
      do: [walk, say, wave],
    });
  });

  await t.test("wraps, moves, adds and deletes by keyboard", async () => {
    await press("w");
    await page.getByRole("menuitem", { name: "Together" }).press("Enter");
    await press("ArrowUp", "Alt+ArrowDown");
    await expectTree([walk, { parallel: [say, wave] }]);
    await press("a");
    await keyboard.type("wait\n");
    await press("Enter", "Tab");
    await keyboard.type("3\n");
    await expectTree([walk, { parallel: [say, "wait 3s", wave] }]);
    await press("Escape", "Delete");
    await expectTree([walk, { parallel: [say, wave] }]);
  });

  await t.test("drags from the palette, and within the tree", async () => {
    const top = { targetPosition: { x: 150, y: 4 } };
    await palette(page, "Face").dragTo(block(page, "Together"), top);
    await expectTree([walk, "who: face other", { parallel: [say, wave] }]);
    await block(page, "who: Face other")
      .getByRole("paragraph")
      .dragTo(block(page, "Add to Clean up"));
    await expectPart(client, "events/Distract/after", ["who: face other"]);
    await press("Delete");
    await expectPart(client, "events/Distract/after", undefined);
  });

  await t.test("keeps its block open while a colleague adds one above", async () => {
    await block(page, "who: Approach other").click();
    await edit(client, [add("/events/Distract/do/0", "who: stow")]);
    await block(page, "who: Stow").waitFor();
    await page.getByRole("combobox", { name: "Pace" }).selectOption("run");
    await expectTree(["who: stow", `${walk} run`, { parallel: [say, wave] }]);
  });

  await t.test("completes conditions, shows a fault in place, and mends it", async () => {
    await button(page, "Conditions").click();
    await field(page, "Add to Preconditions").click();
    await press(..."no", "Tab", ..."other.sea", "Enter");
    await press(..."nea", "Tab", "w", "Tab", ..."oth", "Tab", ..."20)", "Enter");
    await expectPart(client, "events/Distract/pre", ["not other.seated", "near(who, other, 20)"]);
    await enter(page, "Add to Effects", "other.distracted");
    const effects = page.getByRole("group", { name: "Effects" });
    assert.match(await effects.getByRole("alert").textContent(), /distracted/);
    await button(effects, "Give every actor the flag distracted").click();
    await expectPart(client, "events/Distract/post", "other.distracted");
    await expectPart(client, "types", { actor: { state: { distracted: false } } });
  });

  await t.test(
    "leaves Ctrl+Z, and an input method's Enter, to a field that is typed in",
    async () => {
      const fields = { Conditions: "Add to Preconditions", Settings: "Category in a crowd's mix" };
      await allSaved(page);
      const before = page.requests.length;
      for (const [name, label] of Object.entries(fields)) {
        await button(page, name).click();
        await field(page, label).pressSequentially("xyz");
        await field(page, label).dispatchEvent("keydown", { key: "Enter", isComposing: true });
        assert.equal(await field(page, label).inputValue(), "xyz");
        await press("Control+z");
        assert.notEqual(await field(page, label).inputValue(), "xyz");
        await press("Escape", "Escape");
      }
      // Edits go in their order, so any stray one has gone before this.
      await enter(page, "Cost to the planner", "2");
      await expectPart(client, "events/Distract/cost", 2);
      const revisions = () => page.requests.slice(before).filter(({ key }) => key);
      const [first] = await until(() => revisions().length > 0 && revisions());
      assert.deepEqual(first.patch, [add("/events/Distract/cost", 2)]);
    },
  );

  await t.test("renames a role wherever it is used", async () => {
    await button(page, "Behaviour").click();
    await enter(page, "Name of other", "mark");
    await block(page, "who: Approach mark run").waitFor();
    await expectPart(client, "events/Distract/post", "mark.distracted");
  });

  await t.test("tries it on a chosen actor, and lights what runs", async () => {
    const bar = page.getByRole("region", { name: "Try it" });
    const lit = (name) => block(page, name).and(page.locator("[aria-current]")).waitFor();
    const stepUntil = (isReached) =>
      until(async () => {
        await client.must("step", { ticks: 2 });
        return isReached((await client.must("inspect", { object: "bob" })).object.event.doing);
      });
    await button(bar, "Choose the cast").click();
    await enter(bar, "who", "bob");
    await stepInsteadOfResuming(page);
    await button(bar, "Try it now").click();
    await bar.getByText(/Running, with .*bob as who/).waitFor();
    await stepUntil((doing) => doing?.includes("approach"));
    await lit("who: Approach mark run");
    await stepUntil((doing) => !doing?.includes("approach"));
    await lit("who: Play wave 2s");
    await client.must("step", { ticks: 200 });
    await bar.getByText(/It succeeded/).waitFor();
  });

  await t.test("copies an event of the library at its first change, and can go back", async () => {
    await button(page.getByRole("list", { name: "Events" }), "Steal").click();
    await block(page, "thief: Flee").click();
    await press("d");
    const { Steal } = LIBRARY.events;
    await expectPart(client, "events/Steal", { ...Steal, do: [...Steal.do, "thief: Flee"] });
    await button(page, "Try it now").click();
    await page
      .getByRole("region", { name: "Try it" })
      .getByText(/It cannot start/)
      .waitFor();
    await button(page, "Go back to the library's").click();
    await expectPart(client, "events/Steal", undefined);
  });

  await t.test("gives a type of the library an affordance, which events can then use", async () => {
    await button(page, "Add something else").click();
    await page.getByRole("menuitem", { name: "New affordance" }).click();
    await enter(page.getByRole("dialog"), "Done with any", "barrel");
    await enter(page.getByRole("dialog"), "Name", "Tap");
    await expectPart(client, "types/barrel", {
      ...LIBRARY.types.barrel,
      affordances: { Tap: { do: "approach owner" } },
    });
    await createNamed(page, "New event", "Drink");
    await palette(page, "Tap (barrel)").click();
    await expectPart(client, "events/Drink", {
      roles: { who: "actor", barrel: "barrel" },
      do: ["who: Tap barrel"],
    });
  });

  assert.deepEqual(page.crashes, []);
});
