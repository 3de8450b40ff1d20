// Small worlds, and a daemon whose traffic and exit are checked when its test ends.
import assert from "node:assert/strict";
import { join } from "node:path";
import {
  Client,
  ROOT,
  readProjectJson,
  requirePackage,
  scratchFile,
  scratchPath,
  startDaemon,
  walkon,
} from "./support.mjs";

export const MARKET = join(ROOT, "server/worlds/market.json");

/** A copy of the world of the protocol's examples, since edits are saved to it. */
export const plazaFile = () =>
  scratchFile("plaza.json", readProjectJson("protocol/examples/plaza.json"));

const STROLLERS = {
  walkon: 1,
  types: { local: { is: ["actor"], routine: "Stroll", state: { hungry: false } } },
  events: { Stroll: { roles: { who: "actor" }, do: ["who: wander"] } },
};

/** Two principals who stand until directed, and six who stroll. */
export const YARD = {
  walkon: 1,
  title: "The <b>yard</b>",
  seed: 3,
  ground: { size: [20, 12] },
  types: { ...STROLLERS.types, principal: { is: ["actor"], state: { rich: false } } },
  objects: {
    ann: { type: "principal", at: [2, 2], heading: 90 },
    bob: { type: "principal", at: [18, 10] },
    extra: { type: "local", count: 6 },
  },
  events: {
    ...STROLLERS.events,
    Walk: { roles: { who: "actor" }, params: { to: "point" }, do: ["who: go_to to"] },
    Speak: { roles: { who: "actor" }, params: { line: "text" }, do: ["who: say line 2s"] },
    Earn: { roles: { who: "principal" }, do: ["wait 1s"], post: ["who.rich"] },
    Spend: { roles: { who: "principal" }, pre: ["who.rich", "not who.rich"], do: ["wait 1s"] },
  },
  arcs: {
    payday: {
      steps: {
        go: { beat: 1, event: "Walk", cast: { who: "ann" }, with: { to: [6, 2] } },
        earn: { beat: 2, event: "Earn", cast: { who: "ann" } },
      },
    },
    spree: { steps: { spend: { event: "Spend", cast: { who: "bob" } } } },
  },
};

/** Three who stand until something happens, and things to play with. */
export const GREEN = {
  walkon: 1,
  ground: {
    size: [60, 20],
    obstacles: {
      pond: {
        polygon: [
          [20, 14],
          [24, 14],
          [24, 18],
          [20, 18],
        ],
        height: 0.5,
      },
    },
  },
  types: {
    local: { is: ["actor"], state: { hostility: 0.1 }, motives: ["play"] },
    ball: {},
    lamp: { footprint: [0.4, 0.4], affordances: { Polish: { do: ["wait 1s"] } } },
  },
  objects: {
    ann: { type: "local", at: [2, 2] },
    bob: { type: "local", at: [6, 2], heading: 180 },
    cat: { type: "local", at: [50, 18] },
    toy: { type: "ball", at: [10, 10] },
    lamp: { type: "lamp", at: [2, 4] },
  },
  palette: { ball: { type: "ball", count: 2, title: "A ball" } },
  events: {
    Shout: {
      menu: "Shout at everyone",
      roles: { who: "local" },
      do: ["wait 1s"],
      seen: { change: { hostility: 0.5 } },
    },
    Flinch: { roles: { who: "actor" }, do: ["wait 1s"] },
    Sulk: { roles: { who: "local" }, pre: ["who.hostility > 0.9"], do: ["wait 1s"] },
    Count: { roles: { who: "local" }, params: { time: "time" }, do: ["wait time"] },
  },
  reactions: {
    flinch: { for: "local", on: "Shout", level: "reflex", event: "Flinch" },
    giggle: { for: "local", feels: "touch", level: "reflex", event: "Flinch" },
  },
  episodes: {
    fidget: { for: "cat", motive: "play", tree: ["Flinch", { or: ["Flinch", "Sulk"] }] },
  },
};

export const greenFile = () => scratchFile("green.json", GREEN);

/** Strollers on open ground. */
export function field(count, sideM) {
  return {
    ...STROLLERS,
    ground: { size: [sideM, sideM] },
    objects: { extra: { type: "local", count } },
  };
}

export const yardFile = () => scratchFile("yard.json", YARD);

const ajv = new (requirePackage("ajv"))({ allowUnionTypes: true });
for (const name of ["common", "trace", "request", "reply", "push"]) {
  ajv.addSchema(readProjectJson(`protocol/${name}.schema.json`));
}

/** With an `op`, a reply must be the one that answers it. */
export function assertConforms(schema, message, op) {
  const part = op ? `#/definitions/to/definitions/${op}` : "";
  if (!ajv.validate(`${schema}.schema.json${part}`, message)) {
    assert.fail(
      `not a ${schema}${op ? ` to ${op}` : ""}: ${JSON.stringify(message).slice(0, 500)}\n${ajv.errorsText()}`,
    );
  }
}

function assertTrafficConforms(client) {
  for (const message of client.received.filter((each) => !Buffer.isBuffer(each))) {
    assertConforms(message.push ? "push" : "reply", message);
    const request = message.ok && client.sent[message.re - 1];
    if (request) {
      assertConforms("request", request);
      assertConforms("reply", message, request.op);
    }
  }
}

/**
 * Serves world files for one test. Afterwards the daemon must exit with 0, which under a sanitizer
 * also means no leak (unless it `isKilled`), and all that its clients exchanged must match the schemas.
 */
export async function serve(t, args = [yardFile()], options = {}) {
  const daemon = await startDaemon(args, options);
  const clients = [];
  t.after(async () => {
    for (const { socket } of clients) {
      socket.resume();
    }
    assert.equal(await daemon.stop(), options.isKilled ? null : 0, daemon.stderr);
    clients.forEach(assertTrafficConforms);
  });
  daemon.connect = async (connection) => {
    const client = await Client.connect(daemon, connection);
    clients.push(client);
    return client;
  };
  /** The client's `joined` is the reply. */
  daemon.join = async (world, fields = {}) => {
    const client = await daemon.connect();
    client.joined = await client.must("join", { world, ...fields });
    return client;
  };
  return daemon;
}

let folderCount = 0;

/** A data folder that does not exist yet. */
export const newDataFolder = () => scratchPath(`data-${++folderCount}`);

/** Makes a token with the command line. */
export function makeToken(data, role, ...options) {
  const { status, stdout, stderr } = walkon("token", "--data", data, "--role", role, ...options);
  assert.deepEqual([status, stderr], [0, ""]);
  return stdout.trimEnd();
}

/** Like `serve`, with `--auth`. The daemon has its `data` folder, and `token(role, ...options)`. */
export async function serveGuarded(t, args = [yardFile()], options = {}) {
  const data = newDataFolder();
  const daemon = await serve(t, [...args, "--auth", "--data", data], options);
  return Object.assign(daemon, { data, token: (...words) => makeToken(data, ...words) });
}

/** What the daemon has printed on stderr, but for the routine lines of its log. */
export function troublesOf(daemon) {
  return daemon.stderr.replace(/^\S+Z .*: (serving on .*|joined .*|left|stopped)\n/gm, "");
}

/** Brings the client's world to rest at tick 0, and returns the epoch. */
export async function rewind(client) {
  await client.must("pause");
  return (await client.must("reset")).epoch;
}
