// What the soak's visitors do. A visit takes `{daemon, roll, pause}` and leaves nothing behind.
import { once } from "node:events";
import { get } from "node:http";
import { add, remove } from "../daemon/editing.mjs";
import { Client } from "../daemon/support.mjs";
import { trySave } from "../daemon/taking.mjs";

/** This world is never reset, so that whatever a run gathers has the whole soak to show. */
export const LONG_RUN = "market";
/** This one is, and is branched and replayed. */
export const RETRIED = "bank";

// What a visitor gets for crossing another. Any other refusal is a fault.
const CROSSINGS = ["busy", "impossible", "conflict", "not_playing"];
const SHOPPERS = 58;
const BENCHES = 4;

/** How often each op has succeeded. */
export const tally = {};

function count(what) {
  tally[what] = (tally[what] ?? 0) + 1;
}

async function attempt(client, op, fields) {
  const reply = await client.ask(op, fields);
  if (reply.ok) {
    count(op);
  } else if (!CROSSINGS.includes(reply.error.code)) {
    throw new Error(`${op} ${JSON.stringify(fields)} was refused: ${JSON.stringify(reply.error)}`);
  }
  return reply;
}

const pick = (roll, choices) => choices[roll(choices.length)];
const spot = (roll) => [24 + roll(16), 10 + roll(14)];
const area = (roll) => [roll(32), roll(24), 32 + roll(32), 24 + roll(24)];
const shopper = (roll) => `shopper_${1 + roll(SHOPPERS)}`;
const edit = (client, patch) =>
  attempt(client, "edit", { key: crypto.randomUUID(), patch: [patch] });

/** Joins for as long as `stay` takes. One in three then hangs up without a goodbye. */
async function visit({ daemon, roll }, fields, stay) {
  const client = await Client.connect(daemon);
  await stay(client, await attempt(client, "join", { world: LONG_RUN, ...fields }));
  if (roll(3) === 0 || client.socket.isPaused) {
    count("hang-up");
    client.socket.terminate();
  } else {
    await client.close();
  }
}

/** Resolves with the body, on a connection of its own. */
export async function request(daemon, path, { isCutShort = false } = {}) {
  const [response] = await once(get(`${daemon.url}${path}`, { agent: false }), "response");
  if (response.statusCode !== 200) {
    throw new Error(`${path} gave ${response.statusCode}`);
  }
  count("GET");
  return isCutShort ? response.destroy() : Buffer.concat(await response.toArray());
}

function viewer(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { stream: "packed", trace: pick(roll, ["story", "all"]) }, async (me) => {
    for (let i = roll(6); i > 0; i--) {
      await pause(1000);
      await attempt(me, "watch", { area: area(roll), rate: 1 + roll(20) });
      await attempt(me, pick(roll, ["inspect", "why"]), { object: shopper(roll) });
    }
    await pause(1000);
  });
}

function jsonViewer(visitor) {
  return visit(visitor, { stream: "json", rate: 5 }, () => visitor.pause(4000));
}

/** Stops reading, often for long enough to fill the kernel's buffers and be made to skip frames. */
function sleeper(visitor) {
  return visit(visitor, { stream: "json", trace: "all" }, async ({ socket }) => {
    socket.removeAllListeners("message").pause();
    await visitor.pause(15_000);
    if (visitor.roll(2) === 0) {
      socket.resume();
      await visitor.pause(500);
    }
  });
}

function timeTraveller(visitor) {
  const { roll, pause } = visitor;
  const world = pick(roll, [LONG_RUN, RETRIED]);
  return visit(visitor, { world, stream: "packed" }, async (me) => {
    for (let i = 0; i < 3; i++) {
      const { last } = await attempt(me, "timeline");
      await attempt(me, "seek", { tick: Math.max(0, last - roll(400)), play: roll(2) === 0 });
      await pause(1500);
    }
  });
}

function player(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { stream: "packed" }, async (me) => {
    const [actor, object] = [shopper(roll), shopper(roll)];
    await attempt(me, "possess", { actor });
    await attempt(me, "offers", { actor });
    await attempt(me, "walk", { actor, to: spot(roll) });
    await pause(2000);
    await attempt(me, "command", { event: "GoTo", cast: { who: actor }, with: { to: spot(roll) } });
    await attempt(me, "touch", { object });
    await attempt(me, "draw", { points: [spot(roll), spot(roll)] });
    await attempt(me, "grasp", { object });
    for (let i = 0; i < 10; i++) {
      await attempt(me, "carry", { object, to: spot(roll) });
      await attempt(me, "drive", { actor, at: [30 + i / 10, 12] });
      await pause(100);
    }
  });
}

function author(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { stream: "packed" }, async (me) => {
    const path = `/objects/extra_bench_${roll(BENCHES)}`;
    await attempt(me, "presence", { selection: [path] });
    await edit(me, add(path, { type: "bench", at: spot(roll) }));
    await pause(2000);
    await edit(me, add("/title", `Market ${roll(1000)}`));
    await attempt(me, "undo");
    await attempt(me, pick(roll, ["redo", "history", "document", "download", "check"]));
    await pause(2000);
    await edit(me, remove(path));
    await pause(2000);
  });
}

function director(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { stream: "none" }, async (me, { scene }) => {
    const arc = pick(roll, scene.arcs).name;
    await attempt(me, "plan", { arc });
    await attempt(me, "play_arc", { arc });
    await pause(10_000);
    await attempt(me, "stop", { arc });
  });
}

function retrier(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { world: RETRIED, stream: "packed" }, async (me, { scene }) => {
    const arc = scene.arcs[0].name;
    await attempt(me, "play_arc", { arc, reset: true });
    await pause(4000);
    await attempt(me, pick(roll, ["branch", "replay"]), { tick: roll(80) });
    await pause(1000);
    await attempt(me, "resume");
    // It is still running when its client leaves, or else cancelled.
    const { job } = await attempt(me, "rehearse", { arc, seeds: 2, seconds: 10 });
    if (roll(2) === 0) {
      await me.ask("cancel", { job });
    }
  });
}

function filmMaker(visitor) {
  const { daemon, roll, pause } = visitor;
  return visit(visitor, { stream: "none" }, async (me, { scene, status }) => {
    const fresh = { arc: scene.arcs[0].name, seconds: 5 };
    const source = pick(roll, [fresh, { from: Math.max(0, status.tick - 100) }]);
    const name = pick(roll, ["Wide", undefined]);
    const { result, error } = await trySave(me, { name, ...source });
    if (!result) {
      throw new Error(`a take failed: ${JSON.stringify(error)}`);
    }
    count("save_take");
    const { take } = result;
    await attempt(me, "comment", { take, tick: result.first, text: "Again" });
    const part = pick(roll, ["", "/tracks.csv", "/trace.jsonl"]);
    const isCutShort = roll(2) === 0;
    await request(daemon, `/worlds/${LONG_RUN}/takes/${take}${part}`, { isCutShort });
    await pause(5000);
    if (name) {
      await attempt(me, "delete_take", { take });
    }
  });
}

function builder(visitor) {
  const { roll, pause } = visitor;
  return visit(visitor, { stream: "packed" }, async (me) => {
    const world = `sketch-${roll(1_000_000)}`;
    await attempt(me, "create_world", { world, copy: RETRIED });
    await attempt(me, "join", { world, stream: "packed" });
    await edit(me, add("/title", world));
    await pause(3000);
    await attempt(me, "delete_world", { world });
    await pause(3000);
  });
}

async function browser({ daemon, roll, pause }) {
  const path = pick(roll, ["/", "/healthz", "/metrics", "/worlds", `/worlds/${LONG_RUN}`]);
  await request(daemon, path, { isCutShort: roll(4) === 0 });
  await pause(300);
}

/** The visits that are under way at any time. */
export const SEATS = [
  ...Array(8).fill(viewer),
  ...Array(2).fill(player),
  ...Array(2).fill(author),
  jsonViewer,
  sleeper,
  timeTraveller,
  director,
  retrier,
  filmMaker,
  builder,
  browser,
];
