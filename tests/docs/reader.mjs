// Someone who follows one page: a folder that stands for the checkout, and the servers started so far.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { startNats } from "../daemon/nats.mjs";
import { ROOT, requirePackage, scratchPath, startDaemon, WALKON } from "../daemon/support.mjs";

const PATIENCE_MS = 300_000;
const DAEMON_ADDRESS = /\b(127\.0\.0\.1|localhost):(7480|PORT)\b/g;

/** Whatever serves is kept to a free port of loopback. The last of a repeated option counts. */
const LOOPBACK = ["--host", "127.0.0.1", "--port", "0"];

/** The folder of the C client's library, in a build or in an installed tree. */
function findClientLibrary() {
  const inBuild = join(WALKON, "../protocol/clients/c");
  const lib = join(WALKON, "../../lib");
  if (existsSync(inBuild) || !existsSync(lib)) {
    return inBuild;
  }
  const files = readdirSync(lib, { recursive: true });
  return dirname(
    join(
      lib,
      files.find((path) => path.endsWith("libwalkon-client.so")),
    ),
  );
}

const CLIENT_LIBRARY = findClientLibrary();

// A build has no usable one. tests/install tries the installed one.
const CLIENT_PKG_CONFIG = `Name: walkon-client
Description: The C client
Version: 0
Cflags: -Iprotocol/clients/c
Libs: -L${CLIENT_LIBRARY} -lwalkon-client
`;

export class Reader {
  /** What the page's JSON blocks have added up to. */
  world;
  #servers = {};

  constructor(page) {
    this.folder = scratchPath(page.replaceAll("/", "-"));
    this.env = {
      PATH: `${this.path("build")}:${process.env.PATH}`,
      HOME: this.folder,
      LANG: "C.UTF-8",
      PKG_CONFIG_PATH: this.folder,
      LD_LIBRARY_PATH: CLIENT_LIBRARY,
    };
    this.copy("protocol", "protocol");
    this.copy("server/worlds", "server/worlds");
    this.copy("server/worlds", ".");
    this.copy("tests/docs/props", ".");
    for (const name of readdirSync(join(ROOT, dirname(page)))) {
      if (name.startsWith("example.")) {
        this.copy(join(dirname(page), name), name);
      }
    }
    this.write("walkon-client.pc", CLIENT_PKG_CONFIG);
    mkdirSync(this.path("build"));
    symlinkSync(WALKON, this.path("build/walkon"));
  }

  path(name) {
    return join(this.folder, name);
  }

  copy(source, name) {
    const filter = (path) => !path.endsWith("node_modules");
    cpSync(join(ROOT, source), this.path(name), { recursive: true, filter });
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Resolves with `{status, output}`, in which stdout and stderr are mixed as on a terminal. */
  async bash(command) {
    const child = spawn("bash", ["-o", "pipefail", "-c", `exec 2>&1\n${command}`], {
      cwd: this.folder,
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
      timeout: PATIENCE_MS,
    });
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    return { status, output };
  }

  /** Resolves with the output of a command that has to succeed. */
  async must(command) {
    const { status, output } = await this.bash(command);
    assert.equal(status, 0, `${command}\n${output}`);
    return output;
  }

  /** Starts `serve` or `relay`, in place of the last one. */
  async start(command, args = []) {
    await this.#stop(command);
    const options = { command, cwd: this.folder, env: this.env };
    this.#servers[command] = await startDaemon([...args, ...LOOPBACK], options);
    return this.#servers[command];
  }

  async startNats(args) {
    this.nats = await startNats(args);
  }

  /** The daemon that the page has started, or else one with the examples. */
  async daemon() {
    return this.#servers.serve ?? this.start("serve");
  }

  /** Points an example's addresses at this reader's servers. It must have no others. */
  async localize(example) {
    const port = example.match(DAEMON_ADDRESS) && (await this.daemon()).port;
    const local = example
      .replace(DAEMON_ADDRESS, `127.0.0.1:${port}`)
      .replaceAll("127.0.0.1:4222", `127.0.0.1:${this.nats?.port}`);
    const ours = [port, this.nats?.port].filter(Boolean).map((each) => `127.0.0.1:${each}`);
    for (const [, host] of local.matchAll(/(?<!res):\/\/([^\s/"']+)/g)) {
      assert.ok(ours.includes(host), `an example that is run must not reach for ${host}`);
    }
    return local;
  }

  /** Leaves what `npm install` of the TypeScript client would, without asking a registry. */
  installTypeScriptClient() {
    const [source, home] = ["protocol/clients/typescript", "node_modules/walkon-client"];
    this.copy(`${source}/package.json`, `${home}/package.json`);
    this.copy(`${source}/example.mjs`, `${home}/example.mjs`);
    cpSync(dirname(requirePackage.resolve("ws")), this.path("node_modules/ws"), {
      recursive: true,
    });
    requirePackage("esbuild").buildSync({
      entryPoints: [join(ROOT, source, "node.ts")],
      outfile: this.path(`${home}/dist/node.js`),
      bundle: true,
      format: "esm",
      packages: "external",
    });
  }

  async #stop(command) {
    const server = this.#servers[command];
    delete this.#servers[command];
    if (server) {
      assert.equal(await server.stop(), 0, server.stderr);
    }
  }

  async leave() {
    try {
      await Promise.all([this.#stop("relay"), this.#stop("serve")]);
    } finally {
      await this.nats?.kill();
    }
  }
}
