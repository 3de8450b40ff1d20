// What an author does in the Story tab, by mouse and keyboard. Steps go by what their cards say.
import { enter } from "./eventing.mjs";
import { button } from "./support.mjs";

export function boardOf(page) {
  return page.getByRole("region", { name: "Story diagram" });
}

export function formOf(page) {
  return page.getByRole("region", { name: "Selected step" });
}

export function card(page, step) {
  return page.getByRole("article", { name: step, exact: true });
}

/** Warnings move the cards, so a gesture that is aimed before they come would miss. */
export function plannerAnswered(page) {
  return boardOf(page).and(page.locator("[data-is-fresh=true]")).waitFor();
}

export async function selectStep(page, step) {
  await button(card(page, step).locator("header"), step).click();
}

/** Finds an entry of the sidebar's "Events" or "Objects". */
export async function lookUp(page, list, name) {
  await page.getByRole("searchbox", { name: `Search ${list}` }).fill(name);
  return button(page.getByRole("list", { name: list }), name);
}

export async function dragToNewBeat(page, event) {
  const entry = await lookUp(page, "Events", event);
  await plannerAnswered(page);
  await entry.dragTo(page.getByText("or drop an event here"));
}

export async function dragOntoStep(page, object, step) {
  const entry = await lookUp(page, "Objects", object);
  await plannerAnswered(page);
  await entry.dragTo(card(page, step).locator("header"));
}

/** Draws an edge of the kind "after" or "ends_with" from a step's grip. */
export async function drawEdge(page, from, kind, to) {
  await plannerAnswered(page);
  await card(page, from).locator(`[data-handleid=${kind}]`).hover();
  await page.mouse.down();
  await card(page, to).hover();
  await page.mouse.up();
}

/** Types into the selected step's form, whose fields are given by their labels. */
export async function fillForm(page, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await enter(formOf(page), label, text);
  }
}
