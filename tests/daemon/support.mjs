// Starts the real daemon and talks to it, for the daemon and browser tests.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WALKON = resolve(process.env.WALKON ?? join(ROOT, "build/walkon"));

/** Loads one of the web client's packages. */
export const requirePackage = createRequire(join(ROOT, "web-client/package.json"));

// Only a hang reaches this, however slow the machine.
const PATIENCE_MS = 60_000;
const POLL_MS = 5;

/** Resolves with the first truthy result of `probe`. */
export async function until(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await probe();
    if (result) {
      return result;
    }
    await sleep(POLL_MS);
  }
  throw new Error(`gave up waiting for ${what}`);
}

export function readProjectJson(path) {
  return JSON.parse(readFileSync(join(ROOT, path), "utf8"));
}

let scratch;

/** A path in a folder that is removed when the process ends. */
export function scratchPath(name) {
  if (!scratch) {
    scratch = mkdtempSync(join(tmpdir(), "walkon-test-"));
    process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  }
  return join(scratch, name);
}

/** Writes text or bytes as they are and anything else as JSON, and returns the path. */
export function scratchFile(name, content) {
  const isRaw = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(scratchPath(name), isRaw ? content : JSON.stringify(content, null, 2));
  return scratchPath(name);
}

let homeCount = 0;

/** An environment whose default data folder is a new one, and not the user's. */
export function freshEnvironment() {
  return {
    LSAN_OPTIONS: `suppressions='${join(ROOT, "tests/daemon/leaks.supp")}' print_suppressions=0`,
    ...process.env,
    XDG_DATA_HOME: scratchPath(`home-${++homeCount}`),
  };
}

/**
 * The exit code is not enough: a daemon may be killed, and ASan's 1 is also that of bad input. This
 * ends the whole file, since a hook that throws would leave the test's other servers running.
 */
function failOnSanitizerReport(stderr) {
  if (/(ERROR|WARNING|FATAL): \w+Sanitizer|: runtime error: /.test(stderr)) {
    console.error(stderr);
    process.exit(1);
  }
}

/** Runs a command to its end: `{status, stdout, stderr}`. */
export function walkon(...args) {
  const options = { encoding: "utf8", timeout: PATIENCE_MS, env: freshEnvironment() };
  const result = spawnSync(WALKON, args, options);
  if (result.error) {
    throw result.error;
  }
  failOnSanitizerReport(result.stderr);
  return result;
}

/**
 * Runs `walkon serve`, or another `command`, on a free port. `stop()` resolves with the exit code, and `stderr` holds
 * what the daemon has printed there.
 */
export async function startDaemon(args = [], options = {}) {
  const { executable = WALKON, cwd = tmpdir(), env = freshEnvironment() } = options;
  const child = spawn(executable, [options.command ?? "serve", "--port", "0", ...args], {
    cwd,
    env,
  });
  const killChild = () => child.kill("SIGKILL");
  process.on("exit", killChild);
  const closed = once(child, "close").finally(() => {
    process.off("exit", killChild);
    failOnSanitizerReport(daemon.stderr);
  });
  const daemon = {
    pid: child.pid,
    stderr: "",
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      const watchdog = setTimeout(killChild, PATIENCE_MS);
      const [code] = await closed;
      clearTimeout(watchdog);
      return code;
    },
  };
  child.stderr.on("data", (chunk) => {
    daemon.stderr += chunk;
  });
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const url = /^listening on (https?:\/\/\S+)$/.exec(line)?.[1];
  if (!url) {
    throw new Error(`the daemon did not start: ${line}\n${daemon.stderr}`);
  }
  return Object.assign(daemon, { url, port: Number(new URL(url).port) });
}

/** A WebSocket client that keeps everything it receives. */
export class Client {
  /** In order of arrival: objects for text messages, Buffers for binary ones. */
  received = [];
  /** Every request made with `ask`. */
  sent = [];
  closeCode;
  #waiting = new Map();

  static async connect(daemon, { protocols, ...options } = {}) {
    const WebSocket = requirePackage("ws");
    const client = new Client(new WebSocket(`${daemon.url}/ws`, protocols, options));
    await once(client.socket, "open");
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data, isBinary) => {
      const message = isBinary ? data : JSON.parse(data);
      this.received.push(message);
      this.#waiting.get(message.re)?.resolve(message);
      this.#waiting.delete(message.re);
    });
    socket.on("close", (code) => {
      this.closeCode = code;
      for (const { reject } of this.#waiting.values()) {
        reject(new Error(`the socket closed with code ${code} before the reply`));
      }
    });
  }

  /** Resolves with the reply, whatever it says. */
  ask(op, fields = {}) {
    const request = { id: this.sent.length + 1, op, ...fields };
    this.sent.push(request);
    this.socket.send(JSON.stringify(request));
    return new Promise((resolve, reject) => this.#waiting.set(request.id, { resolve, reject }));
  }

  /** Resolves with the reply, and throws if it is a refusal. */
  async must(op, fields = {}) {
    const reply = await this.ask(op, fields);
    if (!reply.ok) {
      throw new Error(`${op} was refused: ${JSON.stringify(reply.error)}`);
    }
    return reply;
  }

  pushes(kind) {
    return this.received.filter((message) => message.push === kind);
  }

  /** Resolves with the first push of a kind that passes the test, whenever it came. */
  push(kind, test = () => true) {
    return until(() => this.pushes(kind).find(test), `a ${kind} push with ${test}`);
  }

  get binaries() {
    return this.received.filter(Buffer.isBuffer);
  }

  get records() {
    return this.pushes("trace").flatMap((push) => push.records);
  }

  async close() {
    this.socket.close();
    await until(() => this.closeCode);
  }
}

/** Compiles and loads one of the TypeScript client's files, which the viewer uses too. */
export function importClientModule(name) {
  const { outputFiles } = requirePackage("esbuild").buildSync({
    entryPoints: [join(ROOT, `protocol/clients/typescript/${name}.ts`)],
    bundle: true,
    format: "esm",
    write: false,
  });
  // Without a name, each line of a stack trace would quote the whole source.
  const source = `${outputFiles[0].text}\n//# sourceURL=${name}.js`;
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

/** The header that shows a token over HTTP, if there is one. */
export const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** One sample of /metrics, by its name and labels as they are printed. */
export async function readMetric(daemon, sample, token) {
  const response = await fetch(`${daemon.url}/metrics`, { headers: bearer(token) });
  const lines = (await response.text()).split("\n");
  return Number(
    lines
      .find((line) => line.startsWith(`walkon_${sample} `))
      .split(" ")
      .at(-1),
  );
}
