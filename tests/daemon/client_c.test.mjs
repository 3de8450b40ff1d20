// The C client, installed by Meson and built against through pkg-config, under sanitizers.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { makeCertificate } from "./certificates.mjs";
import { add, documentOf, edit } from "./editing.mjs";
import { field, GREEN, rewind, serve, serveGuarded } from "./fixtures.mjs";
import { goBetween, OWNER_LOST } from "./go_between.mjs";
import { ROOT, scratchFile, scratchPath, until, WALKON } from "./support.mjs";

const KINDS = [null, "joined", "scene", "frame", "reply", "refused", "push", "lost", "closed"];
const SOURCE = join(ROOT, "protocol/clients/c");
const PATIENCE_MS = 60_000;

const env = { ...process.env };
const run = (command, ...args) =>
  execFileSync(command, args, { env, encoding: "utf8", timeout: PATIENCE_MS });

const TREE = scratchPath("tree");
run(
  "meson",
  "install",
  "-C",
  dirname(WALKON),
  "--no-rebuild",
  "--tags=runtime,devel",
  `--destdir=${TREE}`,
);
const installed = (name) =>
  join(
    TREE,
    readdirSync(TREE, { recursive: true }).find((path) => path.endsWith(name)),
  );
env.PKG_CONFIG_PATH = dirname(installed("walkon-client.pc"));
env.LD_LIBRARY_PATH = dirname(installed("libwalkon-client.so.1"));

// A program cannot have both TSan and ASan.
const LIBRARIES = run("ldd", installed("libwalkon-client.so.1"));
const SANITIZE = `-fsanitize=${LIBRARIES.includes("libtsan") ? "thread" : "address,undefined"}`;

function build(source, ...packages) {
  const prefix = `--define-variable=prefix=${join(installed("include/walkon_client.h"), "../..")}`;
  const flags = run("pkg-config", prefix, "--cflags", "--libs", "walkon-client", ...packages)
    .trim()
    .split(" ");
  const checks = ["-Wall", "-Werror", SANITIZE, "-fno-sanitize-recover"];
  const program = scratchPath(source.split("/").at(-1).replace(".c", ""));
  run("cc", ...checks, source, "-o", program, ...flags);
  return program;
}

const PUPPET = build(join(ROOT, "tests/daemon/puppet.c"), "jansson");

/** Returns a way to open clients, all in one process, which must end with no fault or leak. */
function startPuppet(t, moreEnv = {}) {
  const child = spawn(PUPPET, { env: { ...env, ...moreEnv }, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  t.after(async () => {
    child.stdin.end();
    const watchdog = setTimeout(() => child.kill(), PATIENCE_MS);
    assert.equal((await closed)[0], 0);
    clearTimeout(watchdog);
  });
  let count = 0;
  return async (address, world, token, options) => {
    const number = count++;
    const call = async (...words) => {
      const text = (word) => (word && typeof word === "object" ? JSON.stringify(word) : word);
      child.stdin.write(`${JSON.stringify([number, ...words.map(text)])}\n`);
      return JSON.parse((await lines.next()).value);
    };
    const seen = [];
    const awaitEvent = (test) =>
      until(async () => {
        for (let event = await call("wait", 100); event; event = await call("wait", 100)) {
          seen.push({ ...event, kind: KINDS[event.kind] });
          if (test(seen.at(-1))) {
            return seen.at(-1);
          }
        }
      });
    const next = (kind) => awaitEvent((event) => event.kind === kind);
    const answerTo = (id) => awaitEvent(({ request }) => request === id);
    const must = async (...words) => {
      const id = await call(...words);
      assert.ok(id > 0, await call("error"));
      const { kind, message } = await answerTo(id);
      assert.equal(kind, "reply", message);
    };
    await call("open", address, world, token, options);
    return { call, seen, next, answerTo, must };
  };
}

test("the library exports what its header declares, and nothing else", () => {
  const header = readFileSync(installed("include/walkon_client.h"), "utf8");
  const declared = header.match(/(?<=^WALKON_API .*)walkon_\w+(?=\()/gm);
  const symbols = run("nm", "-D", "--defined-only", "-j", installed("libwalkon-client.so.1"));
  assert.deepEqual(symbols.trim().split("\n").sort(), declared.sort());
});

test("the example drives an actor in lockstep", async (t) => {
  const { url } = await serve(t);
  const lines = run(build(join(SOURCE, "example.c")), url, "yard")
    .trim()
    .split("\n");
  assert.deepEqual([lines.length, lines[0]], [20, "ann: idle at 2.00, 2.00"]);
  assert.match(lines[19], /^ann: (walk|run) at 3.90, 2.00$/);
});

test("an engine spawns, drives, startles and removes, and sees what JSON frames tell", async (t) => {
  const open = startPuppet(t);
  const green = structuredClone(GREEN);
  green.palette.guest = { type: "local", count: 1 };
  green.events.Greet = {
    roles: { who: "actor", other: "passive actor" },
    params: { line: "text" },
    do: ["who: look_at other", { parallel: ["who: say line 2s", "who: play wave 2s"] }],
  };
  const daemon = await serve(t, [scratchFile("green.json", green)]);
  const witness = await daemon.join("green", { trace: "all" });
  await rewind(witness);
  const { call, next, must } = await open(daemon.url, "green");
  await next("joined");

  await must("spawn", "guest", 30, 5, 90);
  assert.equal(await call("text", "/event/object"), "guest_1");
  await must("possess", "guest_1");
  await must("command", "Greet", { who: "ann", other: "bob" }, { line: "Grüß <b>" });
  for (let tick = 1; tick <= 10; tick++) {
    await call("drive", "guest_1", 30 + tick / 10, 5, 2, 0);
    await must("step", 1);
  }
  const frame = await call("frame");
  const told = await witness.push("frame", ({ tick, epoch }) => tick === 10 && epoch === 1);
  assert.deepEqual([frame.tick, frame.actors.length], [10, 4]);
  for (const { x, y, vx, vy, heading, phase, ...labels } of told.actors) {
    const actor = frame.actors.find(({ name }) => name === labels.name);
    assert.deepEqual({ ...actor, ...labels }, actor);
    for (const [key, value] of Object.entries({ x, y, vx, vy, phase })) {
      assert.ok(
        Math.abs(actor[key] - value) < 0.1,
        `${labels.name}.${key}: ${actor[key]}, ${value}`,
      );
    }
  }
  const { speech, gaze, clip, phase } = await call("actor", "ann");
  assert.deepEqual([speech, gaze, clip, phase > 0.3], ["Grüß <b>", "bob", "wave", true]);
  assert.equal((await call("actor", "guest_1")).x, 31);

  await must("stimulus", "Shout", null, 4, 2);
  await must("release", "guest_1");
  await must("remove", "guest_1");
  await must("step", 5);
  assert.equal(await call("actor", "guest_1"), null);
  await until(() => witness.records.some(({ reaction }) => reaction === "flinch"));
});

test("a frame that comes again for a new area leaves velocities as they were", async (t) => {
  const open = startPuppet(t);
  const daemon = await serve(t, [scratchFile("field.json", field(200, 40))]);
  await rewind(await daemon.join("field", { stream: "none" }));
  const { call, next, must } = await open(daemon.url, "field");
  await next("joined");
  await must("step", 10);
  const before = new Map((await call("frame")).actors.map(({ name, vx }) => [name, vx]));
  await must("watch", 0, 0, 1, 1, 20);
  await next("frame");
  const after = (await call("frame")).actors;
  assert.ok(after.length < before.size && after.some(({ vx }) => vx !== 0));
  assert.deepEqual(
    after.filter(({ name, vx }) => vx !== before.get(name)),
    [],
  );
});

test("it reads the scene and follows edits, and tells what is wrong with a request", async (t) => {
  const open = startPuppet(t);
  const daemon = await serve(t);
  const { call, next, must, answerTo } = await open(`ws://127.0.0.1:${daemon.port}/ws`, "yard");
  assert.deepEqual([await call("step", 1), await call("error")], [0, "not joined to a world"]);
  assert.deepEqual(await call("frame"), { tick: 0, actors: [] });
  await next("joined");
  assert.equal(await call("number", "/scene/ground/size/1"), 12);
  assert.equal(await call("length", "/scene/arcs"), 2);
  assert.equal(
    await call("text", `/scene/objects/${await call("entry", "extra_6")}/type`),
    "local",
  );
  for (const nowhere of [
    "scene",
    "/scene/ground/size/2",
    "/scene/ground/size/-1",
    "/scene/",
    null,
  ]) {
    assert.equal(await call("json", nowhere), null, nowhere);
  }

  const author = await daemon.join("yard");
  await edit(author, [
    add("/types/a~1b~0", { is: ["actor"] }),
    add("/objects/Zoë", { type: "a/b~", at: [9, 9] }),
  ]);
  await next("scene");
  await next("frame");
  assert.deepEqual([await call("object_count"), (await call("actor", "Zoë")).x], [9, 9]);
  assert.ok(JSON.parse(await call("json", "/scene/types/a~1b~0/is")).includes("actor"));
  await must("request", "pause");
  await until(async () => {
    await call("wait", 0);
    return (await call("number", "/status/paused")) === 1;
  });

  const { kind, name } = await answerTo(await call("possess", "anne"));
  assert.deepEqual([kind, name], ["refused", "not_found"]);
  assert.equal(await call("text", "/event/error/faults/0/pointer"), "/actor");
  for (const [why, ...words] of [
    [/^fields:1:7: /, "request", "stop", '{"arc"}'],
    [/^with must be a JSON object/, "command", "Walk", "{}", "[]"],
    [/open another/, "request", "join", { world: "yard" }],
    [/up to 1048576 bytes/, "request", "upload", { text: " ".repeat(1 << 20) }],
  ]) {
    assert.equal(await call(...words), 0);
    assert.match(await call("error"), why);
  }
});

test("it joins again after a cut, a lost owner and garbage, and makes each edit once", async (t) => {
  const open = startPuppet(t);
  const daemon = await serve(t);
  const between = await goBetween(t, daemon);
  const { call, next, must, answerTo, seen } = await open(between.url, "yard");
  const append = (wait) =>
    call("request", "edit", { key: wait, patch: [add("/events/Earn/do/-", wait)] });
  await next("joined");
  await must("watch", null, null, null, null, 5);

  between.afterNextEdit(between.cut);
  const first = await append("wait 2s");
  assert.equal((await next("lost")).name, "link");
  assert.equal((await answerTo(first)).kind, "reply");

  between.afterNextEdit(between.loseOwner);
  await append("wait 3s");
  const unkeyed = await call("request", "history");
  assert.equal((await next("lost")).name, "owner");
  assert.equal(seen.find(({ request }) => request === unkeyed).name, "disconnected");
  const last = await append("wait 4s");
  assert.equal((await next("lost")).message, OWNER_LOST);
  between.regainOwner();
  assert.equal((await answerTo(last)).kind, "reply");
  const waits = (await documentOf(daemon, "yard")).events.Earn.do;
  assert.deepEqual(waits, ["wait 1s", "wait 2s", "wait 3s", "wait 4s"]);

  const scene = { actor_count: 5, objects: [{ name: "one" }] };
  for (const garbage of [Buffer.from([9, 9]), "{", JSON.stringify({ push: "scene", scene })]) {
    between.inject(garbage);
    assert.equal((await next("lost")).name, "garbled");
    await next("joined");
  }
  await next("frame");
  assert.deepEqual(
    [(await call("frame")).actors.length, await call("number", "/joined/rate")],
    [8, 5],
  );
});

test("over TLS it checks the certificate and shows a token, and it says why it cannot", async (t) => {
  const open = startPuppet(t);
  const { cert, key } = makeCertificate("own");
  const world = scratchFile("field.json", field(5000, 100));
  const daemon = await serveGuarded(t, [world, "--cert", cert, "--key", key]);
  const [{ url }, token, trust] = [daemon, daemon.token("viewer"), { ca_file: cert }];

  const viewer = await open(url, "field", token, trust);
  await viewer.next("frame");
  assert.equal(new Set((await viewer.call("frame")).actors.map(({ name }) => name)).size, 5000);
  assert.equal((await viewer.answerTo(await viewer.call("step", 1))).name, "forbidden");

  const stranger = { ca_file: makeCertificate("other").cert };
  for (const [kind, why, ...words] of [
    ["lost", /certificate/, url, "field", token, stranger],
    ["lost", /certificate.*mismatch/, url.replace("127.0.0.1", "127.1"), "field", token, trust],
    ["closed", /^unauthorized/, url, "field", null, trust],
    ["closed", /^not_found/, url, "feild", token, trust],
    ["closed", /must start with http/, "127.0.0.1", "field"],
    ["closed", /port must be/, "ws://127.0.0.1:99999", "field"],
    ["closed", /`ca_file` is not/, url, "field", token, { ca_file: world }],
    ["closed", /options:1:1/, url, "field", token, "{"],
    ["closed", /must be named/, url, null],
  ]) {
    const client = await open(...words);
    const { name, message } = await client.next(kind);
    assert.match(`${name}: ${message}`, why);
    assert.equal(client.seen.length, 1);
  }
});

test("it reaches loopback without the environment's proxy", async (t) => {
  const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close());
  const open = startPuppet(t, { http_proxy: `http://127.0.0.1:${proxy.address().port}` });
  const { next, seen } = await open((await serve(t)).url, "yard");
  await next("joined");
  assert.equal(seen.length, 1);
});

test("closing does not wait for a daemon that reads nothing", {
  timeout: PATIENCE_MS,
}, async (t) => {
  const daemon = await serve(t, undefined, { isKilled: true });
  const open = startPuppet(t);
  const { call, next } = await open(daemon.url, "yard");
  await next("joined");
  process.kill(daemon.pid, "SIGSTOP");
  for (let count = 0; count < 8; count++) {
    assert.ok(await call("request", "check", { text: " ".repeat(1_000_000) }));
  }
  assert.equal(await call("close"), null);
  await daemon.stop("SIGKILL");
});
