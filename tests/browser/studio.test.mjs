// The studio's frame: the start page, the Source tab, the history, and authors side by side.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { add, documentOf, edit, remove, replace } from "../daemon/editing.mjs";
import { YARD } from "../daemon/fixtures.mjs";
import { goBetween } from "../daemon/go_between.mjs";
import { scratchFile, until } from "../daemon/support.mjs";
import { allSaved } from "./eventing.mjs";
import { card, fillForm, selectStep } from "./plotting.mjs";
import { button, launchBrowser, openViewer, servePaused, withoutWebGL } from "./support.mjs";

const SHED = `// A world with comments.
{
  "walkon": 1,
  "title": "Shed",
  "ground": {"size": [8, 6]}, // metres
  "objects": {
    "ann": {"type": "actor", "at": [2, 2]},
    "bob": {"type": "actor", "at": [5, 3]}
  }
}
`;

let browser;
before(async () => {
  browser = await launchBrowser({ hasGpu: false });
});
after(() => browser.close());

/** Runs in the page. */
function withCuttableSocket() {
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(sessionStorage.isCut ? new URL("nowhere", address) : address);
      window.socket = this;
    }
  };
}

async function open(context, url) {
  const prepare = `(${withoutWebGL})(); (${withCuttableSocket})();`;
  const page = await openViewer(browser, url, { width: 1280, height: 720, prepare });
  context.after(async () => {
    await page.context().close();
    assert.deepEqual(
      page.errors.filter((error) => !/WebSocket/.test(error)),
      [],
    );
  });
  return page;
}

async function goOffline(page) {
  await page.evaluate(() => {
    sessionStorage.isCut = true;
    window.socket.close();
  });
  await page.getByText("The daemon is not answering").waitFor();
}

async function comeBack(page) {
  await page.evaluate(() => sessionStorage.removeItem("isCut"));
  await page.getByLabel("Connection").getByText("Live").waitFor();
}

async function openShed(context, text = SHED) {
  const path = scratchFile("shed.json", text);
  const { daemon, client } = await servePaused(context, "shed", [path]);
  const page = await open(context, daemon.url);
  await page.getByRole("tab", { name: "Source" }).click();
  const source = page.getByRole("tabpanel").getByRole("textbox", { name: "World file" });
  const putCaretAfter = async (words) => {
    await source.locator(".cm-line", { hasText: words }).click();
    await page.keyboard.press("End");
  };
  const fileHas = (words) => until(() => readFileSync(path, "utf8").includes(words), words);
  return { path, daemon, client, page, source, putCaretAfter, fileHas };
}

test("Source completes, shows faults in place, and types on through a colleague's edit", async (t) => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const { path, client, page, source, putCaretAfter, fileHas } = await openShed(t, crlf(SHED));
  await putCaretAfter('"walkon"');
  await page.keyboard.type('\n"se');
  await page.getByRole("option", { name: "seed" }).click();
  await page.keyboard.type("-4,");
  await page.getByRole("list", { name: "Faults" }).getByText("Line 4").waitFor();
  await source.locator(".cm-lintRange-error").waitFor();

  await edit(client, [replace("/objects/bob/at/0", 7), add("/objects/ann/speed", 2)]);
  await source.getByText("speed").waitFor();
  for (const key of ["Backspace", "Backspace", "Backspace", "9", ","]) {
    await page.keyboard.press(key);
  }
  await fileHas('"seed": 9,');
  const wanted = crlf(
    SHED.replace("1,\n", '1,\n  "seed": 9,\n')
      .replace("[5, 3]", "[7, 3]")
      .replace("[2, 2]", '[2, 2], "speed": 2'),
  );
  assert.equal(readFileSync(path, "utf8"), wanted);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  assert.equal(readFileSync(await download.path(), "utf8"), wanted);
});

test("typing outlasts a reload offline, and a clash with it is the author's to settle", async (t) => {
  const { client, page, source, putCaretAfter, fileHas } = await openShed(t);
  await putCaretAfter('"title"');
  await goOffline(page);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(" of mine");
  await edit(client, [replace("/title", "Barn"), add("/seed", 5)]);
  await page.reload();
  await comeBack(page);
  await button(page, "Keep mine").click();
  await fileHas('"Shed of mine"');
  await fileHas('"seed": 5');
  await source.getByText("seed").waitFor();
});

test("it says when a relay has lost the owner, and no edit is lost or made twice", async (t) => {
  const path = scratchFile("shed.json", SHED);
  const { daemon, client } = await servePaused(t, "shed", [path]);
  const relay = await goBetween(t, daemon);
  const page = await open(t, `${relay.url}/?world=shed&tab=Stage`);
  const title = page.getByRole("textbox", { name: "Title" });
  const retitle = async (words) => {
    await title.fill(words);
    await title.press("Enter");
  };
  relay.afterNextEdit(relay.loseOwner);
  await retitle("Barn");
  await page.getByText("The relay has lost the daemon").waitFor();
  await retitle("Mill");
  await page.getByText("2 changes are kept in this browser").waitFor();
  relay.forgetWorlds();
  const joins = () => relay.requests.filter(({ op }) => op === "join").length;
  const joinsBefore = joins();
  await until(() => joins() > joinsBefore + 1, "the page to go on asking for its world");

  relay.regainOwner();
  await page.getByLabel("Connection").getByText("Live").waitFor();
  await client.push("edit", ({ rev }) => rev === 2);
  const titles = client.pushes("edit").map(({ patch }) => patch[0].value);
  assert.deepEqual(titles, ["Barn", "Mill"]);
});

test("the history names and restores versions, and a conflict with the file is settled", async (t) => {
  const { path, daemon, client, page, source, fileHas } = await openShed(t);
  await edit(client, [replace("/title", "<b>Barn</b>")]);
  await source.getByText("<b>Barn</b>").waitFor();
  await fileHas("Barn");
  await button(page, "History").click();
  await button(page, "Name this version").click();
  await page.getByRole("textbox", { name: "Name" }).fill("Barn days");
  await page.keyboard.press("Enter");
  await page.getByRole("list", { name: "Named versions" }).getByText("Barn days").waitFor();
  await button(page.getByRole("listitem").filter({ hasText: "as it began" }), "Restore").click();
  await page.getByText("Restored revision 0").waitFor();
  await fileHas("Shed");
  await button(page, "Close").click();
  await page.keyboard.press("Control+z");
  await page.getByText("Undid a change to Title").waitFor();
  await fileHas("Barn");

  writeFileSync(path, "{");
  await page.getByText("shed.json is out of step").waitFor();
  await edit(client, [replace("/title", "Hut")]);
  writeFileSync(path, SHED.replace("Shed", "Stable"));
  await button(page.getByRole("region", { name: "Conflict" }), "Keep the author’s").click();
  await page.getByRole("region", { name: "Conflict" }).waitFor({ state: "detached" });
  assert.equal((await documentOf(daemon, "shed")).title, "Hut");
});

test("two authors edit one arc, go offline, come back, undo, and agree", async (t) => {
  const { daemon } = await servePaused(t, "yard", [scratchFile("yard.json", YARD)]);
  const pages = await Promise.all([0, 1].map(() => open(t, `${daemon.url}/?world=yard&tab=Story`)));
  const [ann, bob] = pages;
  const addStep = (page, event) =>
    button(page.getByRole("list", { name: "Events" }), event).click();
  const retitle = async (page, name, title) => {
    await selectStep(page, name);
    await fillForm(page, { Title: title });
  };
  const agreeOn = async (titles) => {
    const stored = async () =>
      Object.entries((await documentOf(daemon, "yard")).arcs.payday.steps).map(
        ([name, { title }]) => title ?? name,
      );
    await until(async () => isDeepStrictEqual((await stored()).sort(), titles), String(titles));
    for (const page of pages) {
      await allSaved(page);
      await Promise.all(titles.map((title) => card(page, title).waitFor()));
      await until(async () => (await page.getByRole("article").count()) === titles.length);
    }
  };

  await button(ann, "Your profile").click();
  await ann.getByRole("textbox", { name: "Name" }).fill("Ann Lee");
  await button(ann, "Save").click();
  await button(bob, "Go to Ann Lee").waitFor();
  await Promise.all([retitle(ann, "Go", "Commute"), retitle(bob, "Earn", "Toil")]);
  await agreeOn(["Commute", "Toil"]);
  await card(bob, "Commute").getByRole("img", { name: "Ann Lee" }).waitFor();

  await Promise.all(pages.map(goOffline));
  await Promise.all(pages.map((page) => addStep(page, "Stroll")));
  await Promise.all([retitle(ann, "Stroll", "Amble"), retitle(bob, "Stroll", "Roam")]);
  await addStep(bob, "Earn");
  await button(bob, "Undo").click();
  await bob.reload();
  await bob.getByText("2 changes are kept in this browser").waitFor();
  await comeBack(ann);
  await allSaved(ann);
  await comeBack(bob);
  await agreeOn(["Amble", "Commute", "Roam", "Toil"]);
  assert.equal(bob.requests.filter(({ op }) => op === "edit").length, 3);

  await button(ann, "Undo").click();
  await button(ann, "Undo").click();
  await agreeOn(["Commute", "Roam", "Toil"]);
  await button(ann, "Redo").click();
  await button(ann, "Redo").click();
  await agreeOn(["Amble", "Commute", "Roam", "Toil"]);

  // Both change one value. The later stands, and undoing it brings back the other's.
  await goOffline(bob);
  await Promise.all([retitle(ann, "Toil", "Work"), retitle(bob, "Toil", "Slog")]);
  await allSaved(ann);
  await comeBack(bob);
  await agreeOn(["Amble", "Commute", "Roam", "Slog"]);
  await button(bob, "Undo").click();
  await agreeOn(["Amble", "Commute", "Roam", "Work"]);
});

test("a list renames an entry with its uses, and deletes it only once it has none", async (t) => {
  const { daemon, client } = await servePaused(t, "yard", [scratchFile("yard.json", YARD)]);
  const page = await open(t, `${daemon.url}/?world=yard&tab=Events`);
  await button(page, "Spend").click();
  await page.keyboard.press("F2");
  await page.keyboard.type("Splurge\n");
  await button(page, "Splurge").and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Delete");
  await button(page.getByRole("dialog"), "Arc spree › spend › event").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await edit(client, [remove("/arcs/spree")]);
  await page.keyboard.press("Delete");
  await until(async () => !(await documentOf(daemon, "yard")).events.Splurge);
});

test("the start page makes, uploads, copies and deletes worlds", async (t) => {
  const { daemon } = await servePaused(t, "yard", [scratchFile("yard.json", YARD)]);
  const page = await open(t, daemon.url);
  const create = async (name) => {
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await button(page, "Create").click();
  };
  const comeHome = async () => {
    await page.getByRole("tab", { name: "Stage", selected: true }).waitFor();
    await page.getByRole("link", { name: "All worlds" }).click();
  };
  const upload = (text, encoding = "utf16le") =>
    page.locator('[accept*=".jsonc"]').setInputFiles({
      name: "shed.json",
      mimeType: "text/plain",
      buffer: Buffer.from(text, encoding),
    });
  const choose = async (world, action) => {
    await button(page, `More for ${world}`).click();
    await page.getByRole("menuitem", { name: action }).click();
  };

  await page.getByRole("link", { name: "All worlds" }).click();
  await button(page, "New world").click();
  await create("a/b");
  await page.getByRole("alert").getByText("no slash").waitFor();
  await create("Zoë & co");
  await comeHome();
  await upload(SHED.replace('"actor"', '"acter"'));
  await create("shed");
  await page
    .getByRole("alert")
    .getByText(/line 7.*acter/i)
    .waitFor();
  await button(page, "Cancel").click();
  await upload(SHED.replace("Shed", "Café"), "latin1");
  await page.getByRole("dialog").getByText("shed.json is neither UTF-8 nor UTF-16").waitFor();
  await page.keyboard.press("Escape");
  await upload(SHED);
  await create("shed");
  await comeHome();
  await choose("yard", "Copy");
  await create("yard2");
  await comeHome();
  await choose("shed", "Delete");
  await button(page, "Delete").click();
  await page.getByRole("link", { name: "Shed" }).waitFor({ state: "detached" });

  await page.goto(daemon.url);
  const worlds = page.getByRole("list", { name: "Worlds" });
  await worlds.locator(".poster svg").nth(2).waitFor();
  assert.deepEqual((await worlds.getByRole("link").allTextContents()).sort(), [
    YARD.title,
    YARD.title,
    "Zoë & co",
  ]);
});

test("editors that could not be fetched say so, and come with a reload", async (t) => {
  const { daemon } = await servePaused(t, "shed", [scratchFile("shed.json", SHED)]);
  const page = await openViewer(browser, "about:blank", {
    width: 1280,
    height: 720,
    prepare: withoutWebGL,
  });
  await page.route("**/editors-*.js", (route) => route.abort());
  await page.goto(daemon.url);
  await page.getByRole("tab", { name: "Source" }).click();
  await page.getByRole("heading", { name: "The editors could not be fetched" }).waitFor();
  await page.unrouteAll();
  await Promise.all([page.waitForEvent("load"), button(page, "Reload the page").click()]);
  await page.getByRole("tab", { name: "Source" }).click();
  await page.getByRole("textbox", { name: "World file" }).getByText("Shed").waitFor();
  await page.context().close();
});
