// The walk of docs/tutorial.md. Only the page changes anything; the client just looks on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, startDaemon } from "../daemon/support.mjs";
import { allSaved, createNamed, expectPart, makeEvent } from "./eventing.mjs";
import { card, dragOntoStep, dragToNewBeat, drawEdge, fillForm, lookUp } from "./plotting.mjs";
import { buildSquare, GROUND, outlineCrowd, placeActors } from "./staging.mjs";
import {
  button,
  launchBrowser,
  metresBetween,
  openViewer,
  placeOf,
  seeFromAbove,
  withoutWebGL,
} from "./support.mjs";

const WINDOW = { width: 1280, height: 720, deviceScaleFactor: 0.25 };
const MEETING_PLACE = [18, 10];

test("an author gets from an empty world to a theft in a crowd", async (t) => {
  const [daemon, browser] = await Promise.all([startDaemon([]), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), daemon.stop()]));
  let page = await openViewer(browser, daemon.url, { ...WINDOW, prepare: withoutWebGL });
  const client = await Client.connect(daemon);
  const addBeat = async (event, step, cast) => {
    await dragToNewBeat(page, event);
    for (const object of cast) {
      await dragOntoStep(page, object, step);
    }
  };

  await t.test("builds a square, a crowd and an event", async () => {
    await button(page, "New world").click();
    await page.keyboard.type("square\n");
    await page.getByRole("heading", { name: "An empty stage" }).waitFor();
    await client.must("join", { world: "square", stream: "none" });
    await button(page, "Pause").click();
    await buildSquare(page);
    await placeActors(page);
    await outlineCrowd(page, 12);
    await makeEvent(page, "Distract");
    await allSaved(page);
    await expectPart(client, "objects/extra/count", 12);
    await expectPart(client, "events/Distract/roles", { who: "actor", other: "actor" });
  });

  await t.test("lays out five beats, with a place and an extra from the 3D view", async () => {
    // Drawing in software is slow, so only now does the page get its 3D view.
    assert.deepEqual(page.errors, []);
    await page.close();
    page = await openViewer(browser, page.url(), WINDOW);
    await page.getByRole("tab", { name: "Story" }).click();
    await createNamed(page, "New arc", "theft");
    await button(page, "Reset the world").click();
    const pixelOf = await seeFromAbove(page, GROUND, 0);
    const pick = async (what, point) => {
      await button(page, `Pick ${what} in the 3D view`).click();
      await page.mouse.click(pixelOf(point).x, pixelOf(point).y);
    };

    await addBeat("GoTo", "Go to", ["ann"]);
    await pick("to", MEETING_PLACE);
    await addBeat("Distract", "Distract", ["bob", "ann"]);
    await addBeat("Steal", "Steal", ["bob", "ann"]);
    await addBeat("RaiseAlarm", "Raise alarm", ["ann", "bob"]);
    await addBeat("Chase", "Chase", []);
    await fillForm(page, { hero: "ann", thief: "bob" });
    await pick("friend", await placeOf(client, "extra_3"));
    await button(card(page, "Chase"), "extra_3").waitFor();
    await (await lookUp(page, "Events", "React")).click();
    await fillForm(page, { crowd: "crowd", to: "bob" });
    await drawEdge(page, "React", "ends_with", "Chase");

    await expectPart(client, "arcs/theft/steps/react/ends_with", "chase");
    const { steps } = (await client.must("document")).document.arcs.theft;
    assert.ok(metresBetween(steps.go_to.with.to, MEETING_PLACE) < 1, String(steps.go_to.with.to));
    assert.deepEqual(
      Object.values(steps).map(({ beat, event, cast }) => [beat, event, cast]),
      [
        [1, "GoTo", { who: "ann" }],
        [2, "Distract", { who: "bob", other: "ann" }],
        [3, "Steal", { thief: "bob", victim: "ann" }],
        [4, "RaiseAlarm", { hero: "ann", thief: "bob" }],
        [5, "Chase", { hero: "ann", friend: "extra_3", thief: "bob" }],
        [5, "React", { crowd: "crowd", to: "bob" }],
      ],
    );
  });

  await t.test("plays it to the end", async () => {
    await page.getByLabel("Speed", { exact: true }).selectOption("16");
    await button(page, "Play arc").click();
    await page.getByText("Played to the end.").waitFor();
    assert.equal(await page.getByRole("article").getByText("done").count(), 6);
    const stateOf = async (object) => (await client.must("inspect", { object })).object.state;
    const [ann, bob] = [await stateOf("ann"), await stateOf("bob")];
    assert.deepEqual([ann.has_wallet, bob.has_loot, bob.surrendered], [false, true, true]);
  });

  assert.deepEqual(page.errors, []);
});
