// Listening, stopping, and WebSocket messages in all their forms.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { test } from "node:test";
import { field, serve, troublesOf, yardFile } from "./fixtures.mjs";
import {
  freshEnvironment,
  readMetric,
  scratchFile,
  scratchPath,
  until,
  WALKON,
  walkon,
} from "./support.mjs";

const LISTENING = "0A";
const IPV6_LOOPBACK = `${"0".repeat(24)}01000000`;

const tableOf = (name) => (existsSync(name) ? readFileSync(name, "utf8").trim().split("\n") : []);
const hasIpv6 = tableOf("/proc/net/if_inet6").some((line) => line.endsWith(" lo"));

/** The addresses at which the kernel has the port listening, as it prints them. */
function boundAddresses(port) {
  return [...tableOf("/proc/net/tcp"), ...tableOf("/proc/net/tcp6")]
    .map((line) => line.trim().split(/[\s:]+/))
    .filter((fields) => Number.parseInt(fields[2], 16) === port && fields[5] === LISTENING)
    .map((fields) => fields[1]);
}

test("it listens on 127.0.0.1 and nowhere else", async (t) => {
  const daemon = await serve(t);
  assert.equal(daemon.url, `http://127.0.0.1:${daemon.port}`);
  assert.deepEqual(boundAddresses(daemon.port), ["0100007F"]);
});

test("with --host ::1 it listens there and nowhere else", { skip: !hasIpv6 }, async (t) => {
  const daemon = await serve(t, [yardFile(), "--host", "::1"]);
  assert.deepEqual(boundAddresses(daemon.port), [IPV6_LOOPBACK]);
  await daemon.join("yard");
});

for (const [host, bound, reached, isGuarded] of [
  ["localhost", "0100007F", "127.0.0.1", false],
  ["127.0.0.2", "0200007F", "127.0.0.2", false],
  ["0.0.0.0", "00000000", "127.0.0.1", true],
  ["[::]", "0".repeat(32), "[::1]", true],
]) {
  const skip = host.includes(":") && !hasIpv6;
  test(`--host ${host} ${isGuarded ? "needs tokens" : "is open"}`, { skip }, async (t) => {
    const daemon = await serve(t, [yardFile(), "--host", host]);
    assert.equal(daemon.url, `http://${reached}:${daemon.port}`);
    assert.deepEqual(boundAddresses(daemon.port), [bound]);
    assert.equal((await fetch(`${daemon.url}/worlds`)).status, isGuarded ? 401 : 200);
    assert.equal((await (await daemon.connect()).ask("join", { world: "yard" })).ok, !isGuarded);
    assert.equal(daemon.stderr.includes("unencrypted"), isGuarded);
  });
}

test("a busy port is reported, and harms neither daemon", async (t) => {
  const daemon = await serve(t);
  const { status, stdout, stderr } = walkon("serve", yardFile(), "--port", String(daemon.port));
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /^walkon: cannot listen on .*Address already in use.*--port\n$/);
  await daemon.join("yard");
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} says goodbye and exits cleanly, whatever clients are doing`, async (t) => {
    const daemon = await serve(t, [yardFile(), scratchFile("field.json", field(2000, 60))]);
    const clients = [await daemon.connect(), await daemon.join("yard", { stream: "packed" })];
    const stepper = await daemon.join("field", { stream: "none" });
    const step = assert.rejects(stepper.ask("step", { ticks: 72_000 }), /code 1001/);
    await stepper.push("status", (status) => status.paused);
    (await daemon.join("field")).socket.pause();

    assert.equal(await daemon.stop(signal), 0);
    assert.equal(troublesOf(daemon), "");
    await step;
    for (const client of clients) {
      assert.equal(await until(() => client.closeCode), 1001);
    }
  });

  test(`${signal} is a clean exit even before the worlds have been read`, async () => {
    const path = scratchPath(`${signal}.json`);
    execFileSync("mkfifo", [path]);
    const child = spawn(WALKON, ["serve", "--port", "0", path], { env: freshEnvironment() });
    const writer = await open(path, "w"); // which waits for the daemon to open its end
    child.kill(signal);
    assert.deepEqual(await once(child, "exit"), [0, null]);
    await writer.close();
  });
}

test("a client that is halfway through a long message gets its goodbye too", async (t) => {
  const daemon = await serve(t, [scratchFile("field.json", field(8000, 130))]);
  const idle = await daemon.join("field", { stream: "none" });
  await idle.must("pause");
  const behind = await daemon.join("field", { area: "none" });
  behind.socket.removeAllListeners("message").pause();
  behind.socket.send(JSON.stringify({ op: "watch", area: "all" }));
  await until(async () => (await readMetric(daemon, "sent_bytes_total")) > 500_000);
  const stopped = daemon.stop();
  await until(() => idle.closeCode);
  behind.socket.resume();
  assert.equal(await until(() => behind.closeCode), 1001);
  assert.equal(await stopped, 0);
});

test("while the city loads, the market answers and a signal is a clean exit", async (t) => {
  const daemon = await serve(t, []);
  const [bystander, newcomer] = [await daemon.join("market"), await daemon.connect()];
  newcomer.socket.send(JSON.stringify({ op: "join", world: "city", stream: "none" }));
  await until(async () => (await readMetric(daemon, "requests_total")) === 2);
  await bystander.must("status");
  assert.equal(await daemon.stop(), 0);
  assert.equal(troublesOf(daemon), "");
  assert.equal(await until(() => newcomer.closeCode), 1001);
});

test("requests sent behind the first join of an example wait for it to load", async (t) => {
  const daemon = await serve(t, []);
  const [quitter, client] = [await daemon.connect(), await daemon.connect()];
  quitter.socket.send(JSON.stringify({ op: "join", world: "market" }));
  quitter.socket.terminate();
  await Promise.all([client.must("join", { world: "market" }), client.must("step")]);
  await until(async () => (await client.must("status")).viewers === 1);
});

test("any subprotocol will do, and nothing is compressed", async (t) => {
  const daemon = await serve(t);
  for (const protocols of [[], ["walkon"], ["binary", "other"], []]) {
    const client = await daemon.connect({ protocols, perMessageDeflate: true });
    assert.deepEqual([client.socket.protocol, client.socket.extensions], [protocols[0] ?? "", ""]);
    await client.must("join", { world: "yard" });
  }
});

test("a request may come in fragments, some empty, and may fill the limit", async (t) => {
  const client = await (await serve(t)).connect();
  const request = Buffer.from('{"id": "é", "op": "join", "world": "yard", "stream": "none"}');
  const insideLetter = request.indexOf("é") + 1;
  for (const piece of [request.subarray(0, insideLetter), "", request.subarray(insideLetter), ""]) {
    client.socket.send(piece, { binary: false, fin: false });
    client.socket.ping();
  }
  client.socket.send("");
  client.socket.send('{"id": "full", "op": "status"}'.padStart(1 << 20));
  await client.must("status");
  const replies = client.received.filter((message) => !message.push);
  assert.deepEqual(
    replies.map(({ re, ok }) => ok && re),
    ["é", "full", 1],
  );
});

test("a request that is too long, or is not UTF-8, closes its own socket only", async (t) => {
  const daemon = await serve(t);
  const bystander = await daemon.join("yard");
  for (const [message, code] of [
    [" ".repeat((1 << 20) + 1), 1009],
    [Buffer.from([0x22, 0xff, 0x22]), 1007],
  ]) {
    const client = await daemon.join("yard");
    client.socket.send(message, { binary: false });
    assert.equal(await until(() => client.closeCode), code);
  }
  await until(async () => (await bystander.must("status")).viewers === 1);
});

test("clients that vanish with requests unanswered leave nothing behind", async (t) => {
  const daemon = await serve(t);
  for (let round = 0; round < 20; round++) {
    const { socket } = await daemon.connect();
    for (const op of ["join", "status", "step", "join", "resume"]) {
      socket.send(JSON.stringify(op === "join" ? { op, world: "yard" } : { op }));
    }
    socket[round % 2 ? "close" : "terminate"]();
  }
  await until(async () => (await readMetric(daemon, "sockets")) === 0);
  await until(async () => (await readMetric(daemon, 'viewers{world="yard"}')) === 0);
});

test("short of descriptors, it refuses more sockets and goes on serving", async (t) => {
  const executable = scratchFile("limited", `#!/bin/sh\nulimit -n 80\nexec '${WALKON}' "$@"\n`);
  chmodSync(executable, 0o755);
  const daemon = await serve(t, [yardFile()], { executable });
  const first = await daemon.join("yard");
  await assert.rejects(async () => {
    for (let count = 0; count < 80; count++) {
      await daemon.connect();
    }
  }, /503/);
  assert.ok((await readMetric(daemon, "sockets")) > 1);
  await first.close();
  await until(() => daemon.join("yard").catch(() => undefined));
  assert.equal(troublesOf(daemon), "");
});
