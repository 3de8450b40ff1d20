// What another machine meets: TLS, a proxy, and the checks of Host and Origin beside tokens.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { makeCertificate } from "./certificates.mjs";
import { field, serveGuarded, yardFile } from "./fixtures.mjs";
import { startProxy } from "./nginx.mjs";
import { bearer, Client, scratchFile, scratchPath, until, walkon } from "./support.mjs";

async function get(url, options) {
  const library = url.startsWith("https") ? https : http;
  const [response] = await once(library.get(url, { agent: false, ...options }), "response");
  const protocol = response.socket.alpnProtocol;
  return { status: response.statusCode, protocol, body: await text(response) };
}

test("with a certificate, pages and sockets of any size go over TLS", async (t) => {
  const { cert, key } = makeCertificate("own");
  const about = "long ".repeat(200_000);
  const world = scratchFile("field.json", `/* ${about} */${JSON.stringify(field(3000, 80))}`);
  const daemon = await serveGuarded(t, [world, "--cert", cert, "--key", key]);
  assert.match(daemon.url, /^https:/);
  const [ca, token] = [readFileSync(cert), daemon.token("author")];
  const options = { ca, headers: bearer(token), ALPNProtocols: ["h2", "http/1.1"] };
  const page = await get(`${daemon.url}/worlds/field`, options);
  assert.deepEqual([page.protocol, JSON.parse(page.body)], ["http/1.1", field(3000, 80)]);
  assert.equal((await get(`${daemon.url}/worlds`, { ca })).status, 401);
  const plain = await get(`http://127.0.0.1:${daemon.port}/healthz`).catch((error) => error);
  assert.notEqual(plain.status, 200);

  const client = await daemon.connect({ ca, origin: daemon.url });
  await client.must("join", { world: "field", token, rate: 5 });
  client.socket.send('{"id": "full", "op": "status"}'.padStart(1 << 20));
  await client.must("status");
  await until(() => client.pushes("frame").length >= 3);
  assert.equal(client.pushes("frame")[2].actors.length, 3000);
});

test("a certificate that cannot be used is reported", () => {
  const [one, other] = [makeCertificate("one"), makeCertificate("other")];
  for (const [cert, key, message] of [
    [one.cert, scratchPath("none.key"), /cannot read .*none\.key: No such file/],
    [one.cert, other.key, /belong together/],
    [yardFile(), one.key, /must be PEM files/],
  ]) {
    const result = walkon("serve", "--port", "0", "--cert", cert, "--key", key);
    assert.deepEqual([result.status, result.stdout], [1, ""]);
    assert.match(result.stderr, message);
  }
});

test("with tokens any Host will do, but another site's page is still refused", async (t) => {
  const daemon = await serveGuarded(t);
  const authorization = `bearer  ${daemon.token("author")}`;
  const statusWith = async (headers) => (await get(`${daemon.url}/worlds`, { headers })).status;
  const host = "studio.example";
  assert.equal(await statusWith({ host }), 401);
  assert.equal(await statusWith({ host, authorization }), 200);
  assert.equal(await statusWith({ host, authorization, origin: `https://${host}` }), 200);
  assert.equal(await statusWith({ host, authorization, origin: "https://other.example" }), 403);
  await assert.rejects(daemon.connect({ origin: "https://other.example" }), /403/);
});

test("the manual's nginx example serves routes and the socket under /sim/", async (t) => {
  const daemon = await serveGuarded(t);
  const token = daemon.token("viewer");
  const url = await startProxy(t, daemon);
  assert.equal((await fetch(`${url}?world=yard`)).url, `${url}/?world=yard`);
  assert.equal((await get(`${url}/worlds`)).status, 401);
  assert.equal((await get(`${url}/worlds/yard`, { headers: bearer(token) })).status, 200);
  const client = await Client.connect({ url }, { origin: new URL(url).origin });
  await client.must("join", { world: "yard", token });
  await client.push("frame", (frame) => frame.tick > 0);
  await client.close();
  await assert.rejects(Client.connect({ url }, { origin: "https://other.example" }), /403/);
});
