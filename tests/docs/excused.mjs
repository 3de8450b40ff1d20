// The manual's commands that a test cannot run as written: why not, and the closest check.
import assert from "node:assert/strict";
import { exists, hasTest, read } from "./pages.mjs";

const coveredBy = (file, name) => () => assert.ok(hasTest(file, name), `${file} lacks '${name}'`);

function checkDev(command) {
  const [, verb, ...names] = command.slice(command.indexOf("./dev")).split(/\s+/);
  assert.match(read("dev"), new RegExp(`^ {4}${verb}\\)$`, "m"));
  for (const name of names) {
    assert.ok(
      exists(`tests/bench/${name}_bench.c`) || exists(`tests/bench/${name}_bench.mjs`),
      name,
    );
  }
}

export const EXCUSED = [
  {
    pattern: /^(\w+=\S+ )*\.\/dev (?!run)/,
    reason: "it builds, tests or measures the whole project",
    check: checkDev,
  },
  {
    pattern: /^build\/tests\/bench\//,
    reason: "it is a benchmark",
    check: (command) => assert.ok(exists(`${/tests\S+/.exec(command)}.c`)),
  },
  {
    pattern: /^node tests\//,
    reason: "it is one of the tests' own tools",
    check: (command) => assert.ok(exists(command.split(" ")[1])),
  },
  {
    pattern: /^(sudo )?meson (setup|install) /,
    reason: "it builds or installs outside the scratch folder",
    check: coveredBy(
      "tests/install/tree.test.mjs",
      "a moved tree serves the studio and the examples",
    ),
  },
  {
    pattern: /^sudo apt install \.\/build\/walkon_\*\.deb$/,
    reason: "it changes the system",
    check: coveredBy(
      "tests/install/package.test.mjs",
      "dpkg installs, upgrades and purges it, and the data stays",
    ),
  },
  {
    pattern: /^sudo apt-get install [\w-]+$/,
    reason: "it changes the system",
    check: (command) => assert.ok(read("dev").includes(` ${command.split(" ").at(-1)}`)),
  },
  {
    pattern: /^(sudo systemctl enable --now|journalctl -u) walkon$/,
    reason: "the tests run no systemd",
    check: coveredBy(
      "tests/install/package.test.mjs",
      "the service's command runs, and asks for tokens",
    ),
  },
  {
    pattern: /^sudo -u walkon walkon .*--data \/var\/lib\/walkon /,
    reason: "it needs the service's user and folder",
    check: (command, reader) => reader.must(command.replace(/^sudo -u walkon |\/var\/lib\//g, "")),
  },
  {
    pattern: /^sudo install -D -g walkon .*-t \/etc\/walkon /,
    reason: "it needs the service's group and folder",
    check: async (command, reader) => {
      await reader.must("touch fullchain.pem privkey.pem");
      await reader.must(command.replace(/^sudo |-g walkon |\/(?=etc)/g, ""));
    },
  },
  {
    pattern: /^npm (install|pack)\b/,
    reason: "it asks a registry",
    check: (_, reader) => {
      coveredBy(
        "tests/daemon/client_typescript.test.mjs",
        "the example takes an actor for a walk",
      )();
      reader.installTypeScriptClient();
    },
  },
];
