// The HTTP routes, and who may use them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, mkdirSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serve, YARD, yardFile } from "./fixtures.mjs";
import { readMetric, scratchFile, scratchPath, until, WALKON } from "./support.mjs";

/** Unlike fetch, this sends the path and the headers just as they are given. */
async function get(daemon, path, options = {}) {
  const sent = request({ host: "127.0.0.1", port: daemon.port, path, agent: false, ...options });
  const [response] = await once(sent.end(), "response");
  const type = response.headers["content-type"];
  return { status: response.statusCode, type, body: await text(response) };
}

test("worlds are listed in order, and each gives its file", async (t) => {
  const odd = 'Zoë "2"';
  const commented = `// A comment.\n${JSON.stringify({ ...YARD, title: "Other" })}`;
  const daemon = await serve(t, [yardFile(), scratchFile(`${odd}.json`, commented)]);
  assert.equal((await get(daemon, "/healthz")).body, "ok\n");
  const list = await get(daemon, "/worlds");
  assert.equal(list.type, "application/json");
  assert.deepEqual(JSON.parse(list.body).worlds, [
    { name: "yard", title: YARD.title, about: null },
    { name: odd, title: "Other", about: null },
  ]);
  assert.deepEqual(JSON.parse((await get(daemon, "/worlds/yard")).body), YARD);
  const other = await get(daemon, `/worlds/${encodeURIComponent(odd)}`);
  assert.equal(JSON.parse(other.body).title, "Other");
  assert.equal(await readMetric(daemon, 'viewers{world="Zoë \\"2\\""}'), 0);

  assert.equal((await get(daemon, "/worlds/nowhere")).status, 404);
  assert.equal((await get(daemon, "/ws")).status, 400);
  assert.equal((await get(daemon, "/worlds", { method: "DELETE" })).status, 405);
  assert.deepEqual(await get(daemon, "/worlds", { method: "HEAD" }), { ...list, body: "" });
});

test("with no file the examples are offered, and one runs only once it is joined", async (t) => {
  const daemon = await serve(t, []);
  const { worlds } = JSON.parse((await get(daemon, "/worlds")).body);
  assert.deepEqual(
    worlds.map((world) => world.name),
    ["market", "town", "village", "bank", "station", "city"],
  );
  assert.equal(await readMetric(daemon, 'ticks_total{world="market"}'), 0);
  const client = await daemon.join("market");
  await client.push("frame", (frame) => frame.tick > 2);
  await until(() => readMetric(daemon, 'ticks_total{world="market"}'));
  assert.equal(await readMetric(daemon, 'viewers{world="market"}'), 1);
  assert.equal(await readMetric(daemon, "sockets"), 1);
  assert.equal(await readMetric(daemon, 'ticks_total{world="city"}'), 0);
});

test("the web client is served from beside the executable, and nothing else is", async (t) => {
  mkdirSync(scratchPath("site/web"), { recursive: true });
  const executable = scratchPath("site/walkon");
  copyFileSync(WALKON, executable);
  const daemon = await serve(t, [yardFile()], { executable });
  assert.match((await get(daemon, "/")).body, /web client is not built/);

  const large = "0123456789".repeat(100_000);
  scratchFile("site/private.txt", "private");
  for (const [name, type, path = `/${name}`] of [
    ["index.html", "text/html; charset=utf-8", "/?world=yard"],
    ["app.mjs", "text/javascript; charset=utf-8"],
    ["app.js.map", "application/json"],
    ["app.wasm", "application/wasm"],
    ["set.glb", "application/octet-stream"],
  ]) {
    scratchFile(`site/web/${name}`, large);
    const page = await get(daemon, path);
    assert.deepEqual([page.status, page.type, page.body === large], [200, type, true]);
  }
  for (const path of ["/missing.js", "/../private.txt", "/%2e%2e/private.txt"]) {
    assert.equal((await get(daemon, path)).status, 404);
  }
});

test("another site's page is refused, unless it is the --origin", async (t) => {
  const trusted = "https://studio.example";
  const daemon = await serve(t, [yardFile(), "--origin", trusted]);
  const statusWith = async (headers) => (await get(daemon, "/worlds", { headers })).status;
  assert.equal(await statusWith({ host: `localhost:${daemon.port}` }), 200);
  assert.equal(await statusWith({ host: "studio.example" }), 200);
  assert.equal(await statusWith({ host: "other.example" }), 403);

  await daemon.connect({ origin: daemon.url });
  await daemon.connect({ origin: trusted });
  for (const origin of ["http://other.example", "null", `http://${"a".repeat(1000)}.example`]) {
    assert.equal(await statusWith({ origin }), 403);
    await assert.rejects(daemon.connect({ origin }), /403/);
  }
});

test("the cookies that other servers on the host have set are no hindrance", async (t) => {
  const daemon = await serve(t);
  const headers = { cookie: `session=${"x".repeat(30_000)}` };
  assert.equal((await get(daemon, "/worlds", { headers })).status, 200);
  await (await daemon.connect({ headers })).must("join", { world: "yard" });
});

test("a request to change to another protocol is answered at most once, and ended", async (t) => {
  const daemon = await serve(t);
  for (const [head, statuses] of [
    ["GET /worlds HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: TLS/1.0", ["403"]],
    ["CONNECT localhost HTTP/1.1", null],
  ]) {
    const socket = connect(daemon.port, "127.0.0.1");
    let answer = "";
    socket.on("data", (chunk) => {
      answer += chunk;
    });
    socket.write(`${head}\r\nHost: localhost\r\n\r\n`);
    await until(() => socket.closed);
    assert.deepEqual(answer.match(/(?<=HTTP\/1\.\d )\d+/g), statuses);
  }
});
