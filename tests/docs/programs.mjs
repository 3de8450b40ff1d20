// The manual's code, by its language. What cannot be run says why, and gets the closest check.
import assert from "node:assert/strict";
import { serveGuarded } from "../daemon/fixtures.mjs";
import { startProxy } from "../daemon/nginx.mjs";
import { bearer, requirePackage } from "../daemon/support.mjs";
import { runGdScript } from "./godot.mjs";
import { read } from "./pages.mjs";

/** It has a `token`, the `bytes` of a take, and a function `draw` that it must call. */
async function runTypeScript({ text }, reader) {
  reader.installTypeScriptClient();
  const { code } = requirePackage("esbuild").transformSync(await reader.localize(text), {
    loader: "ts",
  });
  reader.write(
    "snippet.mjs",
    `import { readFileSync } from "node:fs";
    const token = undefined;
    const bytes = readFileSync("protocol/vectors/yard.take");
    let draw;
    const drawn = new Promise((resolve) => { draw = (...values) => resolve(values); });
    ${code}
    process.exit((await drawn).includes(undefined) ? 1 : 0);`,
  );
  await reader.must("node snippet.mjs");
}

/** It is a piece of a game, for another host. So it is compiled and linked, but not run. */
async function buildC({ text }, reader) {
  reader.write(
    "snippet.c",
    `#include <stddef.h>
    #include <walkon_client.h>
    void build_set(const char *scene) {}
    void show(const char *message) {}
    void pose(int32_t id, float x, float y, const char *clip, float phase) {}
    const char *token;
    float x, y, vx, vy, heading;
    int main(void) { ${text} }`,
  );
  await reader.must("cc -Wall -Werror snippet.c $(pkg-config --cflags --libs walkon-client)");
}

/** The tests have no .NET, so its structs and functions are compared with the C header's. */
function compareCSharp({ text }) {
  const header = read("protocol/clients/c/walkon_client.h").replace(/\/\/.*/g, "");
  const spellings = { int: "int32_t ", float: "float ", IntPtr: "const char *" };
  for (const [, name, body] of text.matchAll(/^struct (\w+) \{(.*)\}/gm)) {
    const fields = Array.from(body.matchAll(/public (\w+) ([^;]+);/g)).flatMap(([, type, names]) =>
      names.split(", ").map((field) => `${spellings[type]}${field};`),
    );
    assert.deepEqual(fields, new RegExp(`\\{([^{]*)\\} ${name};`).exec(header)[1].match(/\S.*;/g));
  }
  for (const [, name, parameters] of text.matchAll(/(walkon_\w+)\((.*?)\)/g)) {
    const declared = new RegExp(`\\b${name}\\((.*?)\\)`, "s").exec(header)[1];
    assert.equal(parameters.split(",").length, declared.split(",").length, name);
  }
}

/** The tests have no Blender, so it is parsed, and the properties that it reads are looked up. */
async function parseBlenderScript({ text }, reader) {
  assert.match(text, /\bbpy\./, "only Blender's Python is excused from being run");
  reader.write("snippet.py", text);
  await reader.must("python3 -m py_compile snippet.py");
  for (const [, property] of text.matchAll(/\["(\w+)"\]/g)) {
    assert.ok(read("web-client/src/exports/gltf/cameras.ts").includes(`${property}:`), property);
  }
}

/** The tests run no systemd. A drop-in may only open folders, which the unit has to have closed. */
function checkDropIn({ text }) {
  assert.match(text, /^\[Service\]\n(ReadWritePaths=\/\S+\n)+$/);
  assert.match(read("server/packaging/debian/walkon.service"), /^ProtectSystem=strict$/m);
}

async function runNginx({ text }, _reader, t) {
  const daemon = await serveGuarded(t);
  const url = await startProxy(t, daemon, text);
  const response = await fetch(`${url}/worlds`, { headers: bearer(daemon.token("viewer")) });
  assert.equal((await response.json()).worlds[0].name, "yard");
}

export const PROGRAMS = {
  c: buildC,
  csharp: compareCSharp,
  gdscript: runGdScript,
  ini: checkDropIn,
  nginx: runNginx,
  python: parseBlenderScript,
  ts: runTypeScript,
};
