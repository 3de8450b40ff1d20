// The server's folders keep to their order, and its core to what is deterministic.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const SERVER = new URL("../../server/", import.meta.url);
const LAST_OF_CORE = "timeline";
const INPUT_AND_CLOCKS = "f?printf|f?puts|fopen|fread|fwrite|getenv|time|clock|clock_gettime|rand";
const INEXACT = "(?:a?(?:sin|cos|tan)|atan2|exp|log|pow|hypot|cbrt)f?|_mm256_(?:rcp|rsqrt)_ps";

const read = (path) => readFileSync(new URL(path, SERVER), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const layers = matches(read("meson.build"), /^subdir\('(\w+)'\)/gm);

function sourcesOf(folder) {
  return readdirSync(new URL(folder, SERVER), { recursive: true })
    .filter((name) => /\.(c|h|cpp)$/.test(name))
    .map((name) => `${folder}/${name}`);
}

test("each folder includes only those above it", () => {
  const folders = readdirSync(SERVER, { withFileTypes: true }).filter((one) => one.isDirectory());
  const names = folders.map(({ name }) => name);
  assert.deepEqual(new Set(layers), new Set(names.filter((name) => sourcesOf(name).length > 0)));
  for (const [rank, folder] of layers.entries()) {
    for (const path of sourcesOf(folder)) {
      for (const used of matches(read(path), /^#include "(\w+)\//gm)) {
        assert.ok(layers.indexOf(used) <= rank, `${path} includes ${used}`);
      }
    }
  }
});

test("each folder of net includes only those before it", () => {
  const order = [...new Set(matches(read("net/meson.build"), /'(\w+)\/\w+\.c'/g))];
  for (const path of sourcesOf("net")) {
    const rank = order.indexOf(path.split("/")[1]);
    assert.ok(rank >= 0, `${path} is in none of the folders`);
    for (const used of matches(read(path), /^#include "net\/(\w+)\//gm)) {
      assert.ok(order.indexOf(used) <= rank, `${path} includes net/${used}`);
    }
  }
});

test("the folders within a folder do not include each other in a circle", () => {
  const includes = new Map();
  for (const path of layers.flatMap(sourcesOf).filter((one) => one.split("/").length > 2)) {
    const folder = path.split("/", 2).join("/");
    const used = matches(read(path), /^#include "(\w+\/\w+)\//gm).filter((one) => one !== folder);
    includes.set(folder, new Set([...(includes.get(folder) ?? []), ...used]));
  }
  const visit = (trail) => {
    for (const used of includes.get(trail.at(-1))) {
      assert.ok(!trail.includes(used), [...trail, used].join(" includes "));
      visit([...trail, used]);
    }
  };
  for (const folder of includes.keys()) {
    visit([folder]);
  }
});

test("no two headers give one name to different types", () => {
  const homes = new Map();
  for (const path of layers.flatMap(sourcesOf).filter((one) => one.endsWith(".h"))) {
    for (const name of matches(read(path), /^(?:\}|typedef .*) (\w+);/gm)) {
      const home = homes.get(name) ?? path;
      assert.equal(path, home, `${name} is in ${home} and in ${path}`);
      homes.set(name, path);
    }
  }
  assert.ok(homes.size > 0);
});

test("the core does no I/O, reads no clock and uses no inexact mathematics", () => {
  const banned = new RegExp(`\\b(${INPUT_AND_CLOCKS}|${INEXACT})\\(`, "g");
  const paths = layers.slice(0, layers.indexOf(LAST_OF_CORE) + 1).flatMap(sourcesOf);
  assert.ok(paths.length > 0);
  for (const path of paths) {
    assert.deepEqual(matches(read(path), banned), [], path);
  }
});

test("all state in the ledger is carried over to an edited model", () => {
  // The state of these is inside something that is moved whole.
  const movedWhole = /^(world\/scopes|direct\/arc\/telling|plan\/)/;
  // Any function whose first parameter is called `next`.
  const carrier = /^(\w[^\n;(]*\((?:const )?\w+ \*next,[^;{]*\{\n.*?\n\})/gms;
  for (const folder of layers.slice(0, layers.indexOf(LAST_OF_CORE) + 1)) {
    const paths = sourcesOf(folder).filter((path) => !path.endsWith(".h"));
    const carriers = paths.flatMap((path) => matches(read(path), carrier)).join("\n");
    for (const path of paths.filter((one) => !movedWhole.test(one))) {
      for (const field of matches(read(path), /LEDGER_\w+\(ledger, &\w+->(\w+)/g)) {
        const mention = new RegExp(`[>._]${field.replace(/s$/, "")}s?\\b`);
        assert.ok(mention.test(carriers), `${path} enters ${field}, but nothing carries it over`);
      }
    }
  }
});
