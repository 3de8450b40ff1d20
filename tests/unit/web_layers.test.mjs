// The web client's folders keep to the order of their map in the docs, and hold nothing unused.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const SOURCE = new URL("web-client/src/", ROOT);
const ENTRIES = ["main.tsx", "css.d.ts"];

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const layers = matches(
  readFileSync(new URL("docs/web-client.md", ROOT), "utf8"),
  /^\| `([\w/]+)` \|/gm,
);
const texts = new Map(
  readdirSync(SOURCE, { recursive: true })
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => [path, readFileSync(new URL(path, SOURCE), "utf8")]),
);

function importsOf(path) {
  return matches(texts.get(path), /(?:from |import |import\()"(\.[^"]*)"/g)
    .map((name) => join(dirname(path), name))
    .filter((stem) => !stem.startsWith(".."))
    .map((stem) => {
      const found = ["", ".ts", ".tsx", "/index.ts"].find((ending) => texts.has(stem + ending));
      assert.notEqual(found, undefined, `${path} imports ${stem}, which is no file`);
      return stem + found;
    });
}

/** A subfolder that has a row of its own stands before the row of its folder. */
function rankOf(path) {
  return layers.findIndex((folder) => path.startsWith(`${folder}/`));
}

test("the map has every folder, and no other", () => {
  const ranks = [...texts.keys()].filter((path) => path.includes("/")).map(rankOf);
  assert.deepEqual(new Set(ranks), new Set(layers.keys()));
});

test("each folder imports only from those above it", () => {
  for (const path of [...texts.keys()].filter((one) => !ENTRIES.includes(one))) {
    for (const used of importsOf(path)) {
      assert.ok(rankOf(used) <= rankOf(path), `${path} imports ${used}`);
    }
  }
});

test("no files import each other in a circle", () => {
  const cleared = new Set();
  const visit = (path, chain) => {
    assert.ok(!chain.includes(path), [...chain.slice(chain.indexOf(path)), path].join(" imports "));
    if (!cleared.has(path)) {
      for (const used of importsOf(path)) {
        visit(used, [...chain, path]);
      }
      cleared.add(path);
    }
  };
  visit("main.tsx", []);
});

test("every file is reached from main.tsx", () => {
  const reached = new Set(ENTRIES);
  for (const path of reached) {
    for (const used of importsOf(path)) {
      reached.add(used);
    }
  }
  assert.deepEqual(
    [...texts.keys()].filter((path) => !reached.has(path)),
    [],
  );
});
