// Runs the manual's Godot examples, headless, against the reader's daemon.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { until } from "../daemon/support.mjs";

const PROJECT = "protocol/clients/godot";

/** Godot runs for ever, so it is ended once `isDone` likes its output. */
async function runUntil(isDone, args, reader) {
  const godot = spawn("stdbuf", ["-oL", "godot3-server", ...args], {
    cwd: reader.folder,
    env: { ...reader.env, LANG: "en_US.UTF-8" },
  });
  const closed = once(godot, "close");
  let output = "";
  for (const stream of [godot.stdout, godot.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  try {
    await until(() => {
      assert.ok(godot.exitCode === null && !output.includes("SCRIPT ERROR"), output);
      return isDone(output);
    });
  } finally {
    godot.kill("SIGKILL");
    await closed;
  }
  return { status: 0, output };
}

export async function runGodotDemo(args, reader) {
  const daemon = await reader.daemon();
  const logged = daemon.stderr.length;
  const hasJoined = () => daemon.stderr.includes(": joined ", logged);
  return runUntil(hasJoined, [...args, `--url=${daemon.url}`], reader);
}

/** The script of a scene's root, which prints `playing` when all is well. */
export async function runGdScript({ text }, reader) {
  const { url } = await reader.daemon();
  const script = (await reader.localize(text)).replace(
    /^\tclient\.world/m,
    `\tclient.url = "${url}"\n$&`,
  );
  assert.ok(script.includes(url), "the script must set client.world");
  reader.write(`${PROJECT}/example.gd`, script);
  reader.write(
    `${PROJECT}/example.tscn`,
    `[gd_scene load_steps=2 format=2]
[ext_resource path="res://example.gd" type="Script" id=1]
[node name="Example" type="Spatial"]
script = ExtResource( 1 )
`,
  );
  await runUntil(
    (output) => /^playing$/m.test(output),
    ["--path", PROJECT, "example.tscn"],
    reader,
  );
}
