// The package that `./dev package` made in the clone.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { joinWhenUp, startCluster } from "../daemon/cluster.mjs";
import { bearer, ROOT, scratchPath, startDaemon } from "../daemon/support.mjs";
import { assertServesStudio, INSTALLED, run } from "./support.mjs";

const DEB = join(
  INSTALLED,
  readdirSync(INSTALLED).find((name) => name.endsWith(".deb")),
);
const UNPACKED = scratchPath("unpacked");
const PROGRAM = join(UNPACKED, "usr/bin/walkon");

run("dpkg-deb", ["--extract", DEB, UNPACKED]);

const read = (path) => readFileSync(join(UNPACKED, path), "utf8");
const field = (name) => run("dpkg-deb", ["--field", DEB, name]);

/** A unit's command, with the settings that the package comes with. */
function commandOf(name) {
  const unit = read(`lib/systemd/system/${name}.service`);
  const settings = read(/^EnvironmentFile=(.*)/m.exec(unit)[1]);
  const settingOf = (_, key) => new RegExp(`^${key}="(.*)"`, "m").exec(settings)[1];
  return /^ExecStart=(.*)/m
    .exec(unit)[1]
    .replace(/\$(\w+)/g, settingOf)
    .split(" ");
}

test("its program serves the studio and the examples, with no Node", (t) => {
  assert.doesNotMatch(field("Depends") + field("Recommends"), /node|npm/);
  return assertServesStudio(t, PROGRAM, join(UNPACKED, "usr/share/walkon/web"));
});

test("it depends on every library that is linked, or loaded while it runs", async (t) => {
  const daemon = await startDaemon([], { executable: PROGRAM });
  t.after(() => daemon.stop());
  const librariesOf = (file) =>
    run("ldd", [file])
      .match(/(?<=\s)\/\S+/g)
      .map((path) => realpathSync(path));
  const mapped = readFileSync(`/proc/${daemon.pid}/maps`, "utf8").match(/\/\S+\.so\b\S*$/gm);
  const linked = librariesOf(PROGRAM);
  const loaded = [...new Set(mapped)].filter((path) => !linked.includes(path));
  const direct = run("objdump", ["-p", PROGRAM]).match(/(?<=NEEDED +)\S+/g);
  const patterns = [...direct, ...loaded.map((path) => basename(path))].map(
    (name) => `*/lib/*-linux-*/${name}`,
  );
  const owners = new Set(run("dpkg-query", ["--search", ...patterns]).match(/^[^:]+/gm));
  const depends = field("Depends").match(/(?<=^|, )[^ ,\n]+/g);
  assert.ok(owners.has("libwebsockets-evlib-uv"));
  assert.deepEqual(
    [...owners].filter((name) => !depends.includes(name)),
    [],
  );
});

test("the service's command runs, and asks for tokens", async (t) => {
  const [executable, command, ...args] = commandOf("walkon");
  assert.equal(command, "serve");
  // The last of a repeated option counts.
  const data = ["--data", scratchPath("state")];
  const daemon = await startDaemon([...args, ...data, "--port", "0"], {
    executable: join(UNPACKED, executable),
  });
  t.after(() => daemon.stop());
  const token = run(PROGRAM, ["token", ...data, "--role", "author"]).trim();
  assert.equal((await fetch(`${daemon.url}/worlds`)).status, 401);
  assert.equal((await fetch(`${daemon.url}/worlds`, { headers: bearer(token) })).status, 200);
});

test("the relay's command runs, and reaches a daemon's world", async (t) => {
  const [executable, command, ...args] = commandOf("walkon-relay");
  assert.deepEqual([command, args[0]], ["relay", "--nats"]);
  const cluster = await startCluster(t);
  await cluster.owner();
  const relay = await cluster.relay([...args.slice(2), "--port", "0"], {
    executable: join(UNPACKED, executable),
  });
  assert.ok((await joinWhenUp(relay, "yard")).joined.ok);
  assert.match(await (await fetch(relay.url)).text(), /main\.js/);
});

test("dpkg installs, upgrades and purges it, and the data stays", (t) => {
  mkdirSync(scratchPath("system"));
  const script = join(ROOT, "tests/install/life_cycle.sh");
  const { status, stderr } = spawnSync(script, [DEB, scratchPath("system")], { encoding: "utf8" });
  if (status === 77) {
    t.skip("it takes root and an overlay mount to try dpkg without changing this system");
  } else {
    assert.equal(status, 0, stderr);
  }
});
