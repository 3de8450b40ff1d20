// Checks the manual's JSON: a part of a world is compiled, and a quotation is looked up.
import assert from "node:assert/strict";
import { readProjectJson } from "../daemon/support.mjs";
import { isLike, parseAbridged } from "./likeness.mjs";

const isRecord = (value) => value?.constructor === Object;

function merged(base, addition) {
  if (!isRecord(base) || !isRecord(addition)) {
    return addition;
  }
  const entries = Object.entries(addition).map(([key, value]) => [key, merged(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

const linkedFiles = ({ links }) =>
  links
    .filter(({ target }) => target.endsWith(".json"))
    .map(({ target }) => readProjectJson(target));

const contains = (value, key, wanted) =>
  value instanceof Object &&
  (isLike(wanted, value[key]) ||
    Object.values(value).some((inner) => contains(inner, key, wanted)));

function checkQuotation(block) {
  for (const [key, value] of Object.entries(parseAbridged(`{${block.text}}`))) {
    assert.ok(contains(linkedFiles(block), key, value), `no file linked above has this '${key}'`);
  }
}

async function checkWorld(block, reader) {
  const addition = parseAbridged(block.text);
  const base = addition.walkon
    ? {}
    : (reader.world ?? linkedFiles(block).findLast(({ ground }) => ground));
  assert.ok(base, "a part of a world needs a whole one above it, or a link to one");
  reader.world = merged(base, addition);
  reader.write("example.json", JSON.stringify(reader.world, null, 2));
  await reader.must("walkon check example.json");
}

export const checkJson = (block, reader) =>
  block.text.startsWith('"') ? checkQuotation(block) : checkWorld(block, reader);
