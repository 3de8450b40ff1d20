// The client in witness/ shares no code with the others, and knows only what protocol/ says. If it
// fails and they pass, the daemon and those pages have parted.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, WALKON } from "./support.mjs";

// Debian's packages are for its own Python, which may not be the first on the PATH.
const PYTHONS = ["/usr/bin/python3", "python3"];

test("a client written from the protocol's pages sees, plays and replays a world", () => {
  const python = PYTHONS.find((each) => spawnSync(each, ["-c", "import websocket"]).status === 0);
  assert.ok(python, "this test needs python3-websocket");
  const { status, stderr } = spawnSync(python, ["-B", "witness_test.py", "--verbose"], {
    cwd: join(ROOT, "tests/daemon/witness"),
    env: { ...process.env, WALKON },
    encoding: "utf8",
    timeout: 300_000,
  });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /^Ran [1-9]/m);
});
