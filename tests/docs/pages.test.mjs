// The manual hangs together, and leaves out nothing that the program has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../daemon/fixtures.mjs";
import { readProjectJson, walkon } from "../daemon/support.mjs";
import {
  anchorsOf,
  codeSpansOf,
  exists,
  filesIn,
  hasTest,
  linksOf,
  PAGES,
  read,
} from "./pages.mjs";

const LINKS = PAGES.flatMap(linksOf);
const DOCS = PAGES.filter((page) => page.startsWith("docs/"));

const placeOf = ({ page, label, target, anchor = "" }) =>
  `${page}: [${label}](${target}#${anchor})`;
const lacking = (wanted, present) => wanted.filter((each) => !present.includes(each));
const wordsOf = (pages) => pages.flatMap(codeSpansOf).flatMap((span) => span.split(/[^\w$-]+/));

test("every link leads to its file and its heading", () => {
  const isSound = ({ target, anchor }) =>
    exists(target) && (!anchor || anchorsOf(target).includes(anchor));
  assert.ok(LINKS.some(({ anchor }) => anchor));
  assert.deepEqual(LINKS.filter((link) => !isSound(link)).map(placeOf), []);
});

test("every test that is cited is in its file", () => {
  const isMissing = ({ label, target }) => {
    const name = /^`(.*)`$/.exec(label)?.[1];
    return name && !target.endsWith(name) && !hasTest(target, name);
  };
  const cited = LINKS.filter(({ target }) => /^tests\/.*(_test\.c|\.test\.mjs)$/.test(target));
  assert.deepEqual(cited.filter(isMissing).map(placeOf), []);
});

test("every path of the source tree that is named exists", () => {
  const paths = PAGES.flatMap(codeSpansOf).filter((span) =>
    /^(server|tests|protocol|web-client|docs)\/[a-z\d_./-]*$/.test(span),
  );
  assert.ok(paths.length > 0);
  assert.deepEqual(
    paths.filter((path) => !exists(path)),
    [],
  );
});

test("every picture is on some page", () => {
  const shown = LINKS.map(({ target }) => target);
  assert.deepEqual(lacking(filesIn("docs/images"), shown), []);
});

test("every page is in the README's table, or in the protocol's", () => {
  const listedIn = (page) =>
    linksOf(page)
      .filter(({ label }) => read(page).match(/^\|.*/gm).join().includes(`[${label}]`))
      .map(({ target }) => target);
  assert.deepEqual(lacking(DOCS, listedIn("README.md")), []);
  const ofProtocol = PAGES.filter((page) => /^protocol\/(?!README)[^/]*$/.test(page));
  assert.deepEqual(lacking(ofProtocol, listedIn("protocol/README.md")), []);
});

test("every command and option of the program is in the manual", () => {
  const commands = walkon("--help").stdout.match(/(?<=^ {2})\w+/gm);
  const options = commands.flatMap((name) => walkon(name, "--help").stdout.match(/--[\w-]+/g));
  assert.deepEqual(lacking([...commands, ...options], wordsOf(DOCS)), []);
});

test("the library's page has all of its names, and each event's roles and parameters", () => {
  const page = "docs/library.md";
  const { types, events, trees, relations } = readProjectJson("server/worlds/standard.json");
  const names = [
    ...[types, events, trees, relations].flatMap((section) => Object.keys(section ?? {})),
    ...Object.values(types).flatMap(({ state, affordances }) =>
      Object.keys({ ...state, ...affordances }),
    ),
    ...Object.values(events).flatMap(({ category }) => category ?? []),
  ];
  assert.deepEqual(lacking(names, wordsOf([page])), []);

  const rows = read(page).slice(read(page).indexOf("\n## Events")).split("\n");
  for (const [name, { roles, params }] of Object.entries(events)) {
    const row = rows.find((each) => each.startsWith(`| \`${name}\` |`)) ?? "";
    const missing = lacking(Object.keys({ ...roles, ...params }), row.split("`"));
    assert.deepEqual(missing, [], `the row of ${name} lacks ${missing}`);
  }
});

test("the page on access gives each op the role that the daemon asks for", () => {
  const ops = Array.from(read("server/net/lobby/ops.c").matchAll(/\{"(\w+)",\s+ROLE_(\w+)/g));
  assert.ok(ops.length > 0);
  for (const [, op, needed] of ops) {
    // What needs no token is listed with the least role.
    const role = needed === "NONE" ? "viewer" : needed.toLowerCase();
    assert.match(read("docs/access.md"), new RegExp(`^\\| \`${role}\` .*\`${op}\``, "m"));
  }
});

test("the daemon's page has every metric and every kind of trace line", async (t) => {
  const daemon = await serve(t);
  const metrics = await (await fetch(`${daemon.url}/metrics`)).text();
  const kinds = read("protocol/trace.schema.json").match(/(?<="kind": \{\s*"const": ")\w+/g);
  const names = [...metrics.match(/(?<=^# TYPE )\w+/gm), ...kinds];
  assert.deepEqual(lacking(names, wordsOf(["docs/daemon.md"])), []);
});

test("the manual has every key of a world file, and every clip", () => {
  const keysIn = (schema) =>
    Object.entries(schema).flatMap(([key, value]) =>
      value instanceof Object
        ? [...(key === "properties" ? Object.keys(value) : []), ...keysIn(value)]
        : [],
    );
  const keys = keysIn(readProjectJson("protocol/world.schema.json"));
  assert.deepEqual(lacking(keys, wordsOf(DOCS)), []);
  const clips = Object.keys(readProjectJson("protocol/clips.json").clips);
  assert.deepEqual(lacking(clips, wordsOf(["docs/figures.md"])), []);
});
