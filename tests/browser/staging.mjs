// Steps in the Stage tab, by mouse and keyboard alone. They expect an empty world of the usual size.
import { button } from "./support.mjs";

export const GROUND = [40, 30];

/** Opposite corners. */
export const BUILDINGS = JSON.parse(
  "[[[0, 22], [16, 30]], [[22, 22], [40, 30]], [[0, 4], [6, 22]]]",
);
export const CROWD_AREA = JSON.parse("[[12, 6], [32, 18]]");

export function planOf(page) {
  return page.getByRole("application", { name: "Plan" });
}

export function propertiesOf(page) {
  return page.getByRole("complementary", { name: "Properties" });
}

/** Where a point of the ground is on the page. */
export async function pixelOf(page, [x, y], [width, depth] = GROUND) {
  const ground = await planOf(page)
    .locator(".whole")
    .evaluate((shape) => shape.getBoundingClientRect().toJSON());
  return [ground.left + (ground.width * x) / width, ground.bottom - (ground.height * y) / depth];
}

export async function dragBetween(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

export async function dragOnPlan(page, from, to) {
  await dragBetween(page, await pixelOf(page, from), await pixelOf(page, to));
}

export async function takeTool(page, name) {
  await button(page.getByRole("toolbar", { name: "Stage tools" }), name).click();
}

/** Of the properties form. */
export async function typeInto(page, label, text) {
  await propertiesOf(page).getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Gives what is selected another name, and waits until it has it. */
export async function renameTo(page, name) {
  await typeInto(page, "Name", name);
  await button(page.getByRole("list", { name: "Outline" }), name).waitFor();
}

/** Drags from the palette to a pixel. The label is a type in words: "Vendor stand". */
export async function dragFromPalette(page, label, to) {
  const ware = button(page.getByRole("region", { name: "Palette" }), label);
  await ware.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await ware.boundingBox();
  await dragBetween(page, [x + width / 2, y + height / 2], to);
}

export async function buildSquare(page) {
  await page.getByRole("tab", { name: "Stage" }).click();
  for (const corners of BUILDINGS) {
    await takeTool(page, "Building");
    await dragOnPlan(page, ...corners);
  }
}

export async function placeActor(page, label, name, at) {
  await dragFromPalette(page, label, await pixelOf(page, at));
  await renameTo(page, name);
}

/** The hero "ann" and the thief "bob", both outside the crowd's area. */
export async function placeActors(page) {
  await placeActor(page, "Hero", "ann", [10, 3]);
  await placeActor(page, "Thief", "bob", [20, 3]);
}

/** The crowd "crowd", in the zone "crowd_area", of "extra_1" and so on. */
export async function outlineCrowd(page, people = 12) {
  await takeTool(page, "Crowd");
  await dragOnPlan(page, ...CROWD_AREA);
  await typeInto(page, "People", String(people));
}
