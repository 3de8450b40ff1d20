// Runs the documented nginx example in front of a daemon, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { ROOT, scratchPath, until } from "./support.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const EXAMPLE = /^```nginx\n(.*?)^```/ms.exec(
  readFileSync(join(ROOT, "docs/access.md"), "utf8"),
)[1];

/** Resolves with the URL of the sub-path, which has no slash at its end. */
export async function startProxy(t, daemon, example = EXAMPLE) {
  const port = await freePort();
  const folder = scratchPath(`nginx-${port}`);
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  mkdirSync(folder);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off;
      ${buffers.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server { listen 127.0.0.1:${port}; ${example.replace(":7480", `:${daemon.port}`)} }
    }`,
  );
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:${join(ROOT, "build/nginx/usr/sbin")}` },
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(() => nginx.kill("SIGKILL"));
  await once(nginx, "spawn");
  const url = `http://127.0.0.1:${port}/sim`;
  await until(() => {
    assert.equal(nginx.exitCode, null, "nginx has ended");
    return fetch(`${url}/healthz`).catch(() => undefined);
  });
  return url;
}
