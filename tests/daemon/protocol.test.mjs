// The protocol's schemas, examples and pages, against each other and against the real daemon.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertConforms, plazaFile, serveGuarded } from "./fixtures.mjs";
import { ROOT, readProjectJson } from "./support.mjs";

const EXCHANGES = readProjectJson("protocol/examples/requests.json");
const PUSHES = readProjectJson("protocol/examples/pushes.json");

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const setOf = (names) => [...new Set(names)].sort();
const matchesOf = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const pagesOf = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
const kindsOf = (schema) =>
  setOf(
    readProjectJson(`protocol/${schema}.schema.json`).oneOf.map(({ $ref }) =>
      $ref.split("/").at(-1),
    ),
  );

/** What the protocol's tables name in their first columns. */
const TABULATED = pagesOf("protocol")
  .flatMap((page) => matchesOf(read(page), /^\| (.*?) \|/gm))
  .flatMap((cell) => matchesOf(cell, /`(\w+)`/g));
const untabulated = (names) => names.filter((name) => !TABULATED.includes(name));

test("each op of the daemon's table has a schema, an example and a row in the manual", () => {
  const ops = setOf(matchesOf(read("server/net/lobby/ops.c"), /\{"(\w+)",\s+ROLE_/g));
  assert.deepEqual(kindsOf("request"), ops);
  const accepted = EXCHANGES.filter(({ reply }) => reply.ok);
  assert.deepEqual(setOf(accepted.map(({ request }) => request.op)), ops);
  assert.deepEqual(untabulated(ops), []);
});

test("each push has an example, and each push and error code a row in the manual", () => {
  assert.deepEqual(setOf(PUSHES.map(({ push }) => push)), kindsOf("push"));
  const { error } = readProjectJson("protocol/reply.schema.json").definitions.error.properties;
  assert.deepEqual(untabulated([...kindsOf("push"), ...error.properties.code.enum]), []);
});

test("the examples match their schemas, and a reply to another op does not", () => {
  for (const { request, reply } of EXCHANGES) {
    assertConforms("request", request);
    assertConforms("reply", reply, reply.ok && request.op);
  }
  for (const push of PUSHES) {
    assertConforms("push", push);
  }
  assert.throws(() => assertConforms("reply", { re: 1, ok: true, tick: 0 }, "spawn"), /object/);
});

// `serveGuarded` checks all of this traffic against the schemas.
test("the daemon holds the conversation of the examples", async (t) => {
  const file = plazaFile();
  const daemon = await serveGuarded(t, [file]);
  const token = daemon.token("author");
  const onlooker = await daemon.join("plaza", { token, stream: "packed", area: "none" });
  const client = await daemon.connect();
  for (const { request, reply } of EXCHANGES) {
    const { id, op, ...fields } = request;
    const real = await client.ask(op, fields.token ? { ...fields, token } : fields);
    // That takes a conflict with a linked file, which linked.test.mjs brings about.
    if (op !== "resolve") {
      assert.deepEqual(Object.keys(real), Object.keys(reply), `${id}: ${JSON.stringify(real)}`);
    }
    if (real.job && op !== "rehearse") {
      await client.push("job", ({ job, state }) => job === real.job && state === "done");
    }
  }
  writeFileSync(file, "{");
  await onlooker.push("file");

  const received = [...client.received, ...onlooker.received];
  // These take a relay, and a reader who is 16 MiB behind. Their own tests check them likewise.
  const elsewhere = ["owner", "behind"];
  assert.deepEqual(
    setOf([...received.flatMap(({ push }) => push ?? []), ...elsewhere]),
    kindsOf("push"),
  );
});
