// Help, exit codes and `walkon check`.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { MARKET, YARD, yardFile } from "./fixtures.mjs";
import { scratchFile, scratchPath, walkon } from "./support.mjs";

function assertRefused(args, status, message) {
  const result = walkon(...args);
  assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
  assert.match(result.stderr, message);
}

test("help names every command and its options", () => {
  const overview = walkon("--help");
  assert.equal(overview.status, 0);
  for (const [command, option] of [
    ["serve", "--port N"],
    ["check", "--help"],
    ["run", "--threads N"],
    ["token", "--role R"],
  ]) {
    assert.match(overview.stdout, new RegExp(`^  ${command} `, "m"));
    const help = walkon(command, "--help");
    assert.equal(help.status, 0);
    assert.ok(help.stdout.startsWith(`Usage: walkon ${command} `) && help.stdout.includes(option));
    assert.equal(walkon("help", command).stdout, help.stdout);
  }
  assert.match(walkon("--version").stdout, /^walkon \d+\.\d+\.\d+\n$/);
});

test("bad usage exits with 2 and says what was meant", () => {
  const yard = yardFile();
  assertRefused([], 2, /Usage: walkon COMMAND/);
  assertRefused(["serv"], 2, /did you mean 'serve'/);
  assertRefused(["check"], 2, /check needs WORLD\.json/);
  assertRefused(["run", yard, yard], 2, /takes only WORLD\.json/);
  assertRefused(["run", yard, "--second", "1"], 2, /did you mean '--seconds'/);
  assertRefused(["run", yard, "--seconds"], 2, /--seconds needs a value/);
  assertRefused(["run", yard, "--seconds", "-1"], 2, /from 0 to/);
  assertRefused(["run", yard, "--seed=1.5"], 2, /whole number/);
  assertRefused(["run", yard, "--threads", "0"], 2, /from 1 to 64/);
  assertRefused(["serve", "--port", "65536"], 2, /from 0 to 65535/);
  assertRefused(["serve", "--origin", "http://a.example/path"], 2, /no path/);
  assertRefused(["serve", "--cert", yard], 2, /--cert and --key go together/);
  assertRefused(["token"], 2, /one of --role, --list and --revoke/);
  assertRefused(["token", "author"], 2, /takes only options/);
  assertRefused(["token", "--role", "admin"], 2, /viewer, player or author/);
  assertRefused(["token", "--list", "--world", "yard"], 2, /only with --role/);
  assertRefused(["token", "--role", "viewer", "--world", "w".repeat(257)], 2, /up to 256 bytes/);
});

test("bad input exits with 1", () => {
  const missing = scratchPath("missing.json");
  for (const command of ["check", "run", "serve"]) {
    assertRefused([command, missing], 1, /cannot read .*missing\.json: No such file/);
    assertRefused([command, scratchFile("cut.json", '{"walkon": ')], 1, /cut\.json:1:\d+: /);
  }
  assertRefused(["run", yardFile(), "--arc", "payady"], 1, /did you mean 'payday'/);
  mkdirSync(scratchPath("other"));
  const twin = scratchFile("other/yard.json", YARD);
  assertRefused(["serve", yardFile(), twin], 1, /would both be the world 'yard'/);
});

test("check sums up a sound world", () => {
  const { status, stdout, stderr } = walkon("check", yardFile(), MARKET);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /yard\.json: ok: 8 actors, 0 things, 0 crowds, 5 events, 2 arcs\n.*: ok: /);
});

test("check gives every fault its file, line, column and pointer", () => {
  const lines = [
    '{"walkon": 1, "ground": {"size": [9, 9]},',
    ' "objects": {"a": {"type": "actr"},',
    '  "b": {"type": "actor", "sped": 1}}}',
  ];
  const path = scratchFile("faulty.json", lines.join("\n"));
  const { status, stdout, stderr } = walkon("check", path);
  assert.deepEqual([status, stdout], [1, ""]);
  const faults = stderr.trimEnd().replaceAll(path, "FILE").split("\n");
  assert.equal(faults.length, 2, stderr);
  assert.match(faults[0], /^FILE:2:28: \/objects\/a\/type: .*did you mean 'actor'/);
  assert.match(faults[1], /^FILE:3:26: \/objects\/b\/sped: .*did you mean 'speed'/);
});

test("check finds a ground with nowhere to walk", () => {
  const slab = { polygon: JSON.parse("[[0, 0], [9, 0], [9, 9], [0, 9]]") };
  const world = { walkon: 1, ground: { size: [9, 9], obstacles: { slab } } };
  assertRefused(["check", scratchFile("slab.json", world)], 1, /slab\.json:3:\d+: \/ground: /);
});
