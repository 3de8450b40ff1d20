// The Godot add-on and its demo, headless. The scripts in godot/ hold the checks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { field, serve, serveGuarded } from "./fixtures.mjs";
import {
  Client,
  ROOT,
  readProjectJson,
  requirePackage,
  scratchFile,
  scratchPath,
  WALKON,
} from "./support.mjs";

const PATIENCE_MS = 60_000;

const square = (x, y, side) =>
  [0, 1, 3, 2].map((corner) => [x + side * (corner & 1), y + side * (corner >> 1)]);

const STROLLERS = field(6, 40);
const COURT = {
  ...STROLLERS,
  ground: {
    size: [40, 24],
    obstacles: { house: { polygon: square(20, 10, 10), holes: [square(23, 13, 4)], height: 6 } },
  },
  zones: { lawn: { polygon: square(10, 12, 6), holes: [square(12, 14, 2)], look: "grass" } },
  types: {
    ...STROLLERS.types,
    ball: {},
    lamp: { footprint: [0.4, 0.4] },
    coward: { is: ["actor"] },
  },
  objects: {
    ...STROLLERS.objects,
    ann: { type: "actor", at: [1.5, 2], look: { top: "#f00", height: 1.25 } },
    bob: { type: "coward", at: [6, 2] },
    lamp: { type: "lamp", at: [2, 8] },
  },
  palette: { ball: { type: "ball", count: 1 }, guest: { type: "actor", count: 1 } },
  events: {
    ...STROLLERS.events,
    Offer: {
      roles: { who: "actor", to: "passive lamp" },
      params: { line: "text" },
      do: ["who: hold apple", "who: look_at to", "who: say line 60s"],
    },
    Wave: { menu: "Wave to all", roles: { who: "actor" }, do: ["who: play wave 60s"] },
    Shout: { roles: { who: "actor" }, do: ["wait 1s"], seen: { scope: "neutral" } },
    Cower: { roles: { who: "actor" }, do: ["who: play cower 60s"] },
  },
  reactions: { cower: { for: "coward", on: "Shout", level: "reflex", event: "Cower" } },
  arcs: { hello: { steps: { wave: { event: "Wave", cast: { who: "extra_1" } } } } },
};
const court = scratchFile("court.json", COURT);

// The sanitized build has no web folder, which is where the add-on finds the rig and the clips.
const executable = scratchPath("walkon");
copyFileSync(WALKON, executable);
mkdirSync(scratchPath("web"));
for (const name of ["rig.json", "clips.json"]) {
  copyFileSync(join(ROOT, "protocol", name), scratchPath(`web/${name}`));
}

/** Godot exits with 0 after a parse error and runs on after any other, so its output decides. */
async function runGodot(script, { args = [], env = {}, onLine = () => {} } = {}) {
  const project = join(ROOT, "protocol/clients/godot");
  const command = ["--path", project, "-s", join(ROOT, "tests/daemon/godot", script), ...args];
  // Godot holds its output back when that is a pipe.
  const godot = spawn("stdbuf", ["-oL", "godot3-server", ...command], {
    env: { PATH: process.env.PATH, HOME: scratchPath(""), LANG: "en_US.UTF-8", ...env },
    timeout: PATIENCE_MS,
  });
  const lines = [];
  const isFault = (line) => /SCRIPT ERROR|^FAILED/.test(line);
  for (const stream of [godot.stdout, godot.stderr]) {
    createInterface(stream).on("line", (line) => {
      lines.push(line);
      onLine(line);
      if (isFault(line)) {
        godot.kill();
      }
    });
  }
  await once(godot, "close");
  assert.ok(lines.includes("PASSED") && !lines.some(isFault), lines.join("\n"));
  return lines;
}

test("Godot's decoder agrees with every vector", async () => {
  const lines = await runGodot("vectors.gd");
  assert.deepEqual(
    lines.filter((line) => line.startsWith("decoded ")),
    readProjectJson("protocol/vectors/frames.json").cases.map(({ name }) => `decoded ${name}`),
  );
});

test("the add-on rebuilds the set and the crowd from the protocol", async (t) => {
  const daemon = await serveGuarded(t, [court], { executable });
  const manual = readFileSync(join(ROOT, "docs/viewer.md"), "utf8");
  const models = /^\| Things \| (.*?);/m.exec(manual)[1].replace(/[`,]/g, "");
  const env = { WALKON_URL: daemon.url, WALKON_TOKEN: daemon.token("author") };
  await runGodot("add_on.gd", { env: { ...env, WALKON_MODELS: models } });
});

test("the demo's player walks, commands, and comes back after a restart", async (t) => {
  const daemon = await serve(t, [court], { executable });
  await runGodot("demo.gd", {
    args: [`--url=${daemon.url}`, "--world=court", "--actor=ann"],
    async onLine(line) {
      if (line === "RESTART") {
        await daemon.stop();
        await serve(t, [court, "--port", daemon.port], { executable });
      }
    },
  });
});

test("the client treats a lost owner and a silent link as a dropped one", async (t) => {
  const client = await Client.connect(await serve(t, [court]));
  const joined = await client.must("join", { world: "court" });
  const relay = new (requirePackage("ws").WebSocketServer)({ host: "127.0.0.1", port: 0 });
  t.after(() => relay.close());
  const answers = [
    joined,
    { push: "owner", state: "lost", why: "the owner is gone" },
    { ok: false, error: { code: "unavailable", message: "no owner yet" } },
    { ok: false, error: { code: "not_found", message: "a new relay knows no owner" } },
    joined,
  ];
  relay.on("connection", (socket) =>
    socket.on("message", (text) => {
      const answer = answers.shift();
      if (answer) {
        socket.send(JSON.stringify(answer.push ? answer : { ...answer, re: JSON.parse(text).id }));
      }
    }),
  );
  await once(relay, "listening");
  await runGodot("relay.gd", { env: { WALKON_URL: `http://127.0.0.1:${relay.address().port}` } });
});
