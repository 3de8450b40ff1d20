// Runs Debian's nats-server on loopback, for the tests and benchmarks of clusters.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT, scratchPath, until } from "./support.mjs";

const PATH = `${process.env.PATH}:/usr/sbin:${join(ROOT, "build/nats-server/usr/sbin")}`;

let storeCount = 0;

/**
 * Resolves with its `url`, `monitor` and `pid`. After `kill()`, `start()` brings it back on the same port, with
 * what it had stored unless it is told to forget that.
 */
export async function startNats(args = ["-js"]) {
  let port = "-1";
  let store;
  let child;
  const killChild = () => child.kill("SIGKILL");
  const nats = {
    async start({ forgets = false } = {}) {
      store = forgets || !store ? scratchPath(`nats-${++storeCount}`) : store;
      const words = ["-a", "127.0.0.1", "-p", port, "-m", "-1", "-sd", store, ...args];
      child = spawn("nats-server", words, { env: { PATH }, stdio: ["ignore", "ignore", "pipe"] });
      let log = "";
      child.stderr.on("data", (chunk) => {
        log += chunk;
      });
      await once(child, "spawn");
      process.on("exit", killChild);
      await until(() => log.includes("Server is ready") || child.exitCode !== null);
      port = /client connections on [\d.]+:(\d+)/.exec(log)?.[1];
      if (!port) {
        throw new Error(`nats-server did not start:\n${log}`);
      }
      const monitor = `http://${/http monitor on (\S+)/.exec(log)[1]}`;
      return Object.assign(nats, {
        monitor,
        port,
        url: `nats://127.0.0.1:${port}`,
        pid: child.pid,
      });
    },
    async kill() {
      process.off("exit", killChild);
      if (child.kill("SIGKILL")) {
        await once(child, "close");
      }
    },
  };
  return nats.start();
}
