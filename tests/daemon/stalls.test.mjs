// HTTP clients that ask for more than a socket holds, and then do not read.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import net from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import tls from "node:tls";
import { makeCertificate } from "./certificates.mjs";
import { cpuSeconds } from "./costs.mjs";
import { serve, YARD } from "./fixtures.mjs";
import { scratchFile, until } from "./support.mjs";

const COUNT = 24;
const IMAGE = `data:image/png;base64,${"A".repeat(490_000)}`;
const WORLD = {
  ...YARD,
  ground: { ...YARD.ground, tracing: { image: IMAGE, at: [0, 0], size: [20, 12] } },
};
const request = (connection) =>
  `GET /worlds/yard HTTP/1.1\r\nHost: localhost\r\nConnection: ${connection}\r\n\r\n`;

const untilIdle = (daemon) =>
  until(async () => {
    const before = cpuSeconds(daemon);
    await sleep(200);
    return cpuSeconds(daemon) - before < 0.015;
  }, "the daemon to rest");

async function stall(t, socket) {
  t.after(() => socket.destroy());
  socket.write(request("keep-alive").repeat(COUNT - 1));
  await once(socket, "readable");
  return socket;
}

async function assertStallsAreFree(t, daemon, connect) {
  const [asker, quitter] = await Promise.all([stall(t, connect()), stall(t, connect())]);
  asker.write(request("close"));
  quitter.end();
  await untilIdle(daemon);
  quitter.destroy();
  assert.equal((await text(asker)).split(IMAGE).length - 1, COUNT);
  await untilIdle(daemon);

  // It is still there when the daemon is stopped.
  const sleeper = await stall(t, connect());
  sleeper.on("error", () => {});
  await untilIdle(daemon);
}

test("a client that sends more or half closes, and does not read, costs no time", async (t) => {
  const daemon = await serve(t, [scratchFile("yard.json", WORLD)]);
  await assertStallsAreFree(t, daemon, () => net.connect(daemon.port, "127.0.0.1"));
});

test("nor does it over TLS", async (t) => {
  const { cert, key } = makeCertificate("own");
  const daemon = await serve(t, [scratchFile("yard.json", WORLD), "--cert", cert, "--key", key]);
  const ca = readFileSync(cert);
  await assertStallsAreFree(t, daemon, () => tls.connect(daemon.port, "127.0.0.1", { ca }));
});
