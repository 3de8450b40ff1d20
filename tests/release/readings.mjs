// What today's programs make of a take, and what they offer by name. The recorder stores these
// readings, and the tests take them again.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importClientModule, ROOT, readProjectJson, walkon } from "../daemon/support.mjs";
import { exported, linesOf, recordsOf, rowsAt, rowsOf, Take } from "../daemon/taking.mjs";

// The viewer's files are left to the tests of the installed tree, since this daemon may have none.
const ROUTES = [
  "/healthz",
  "/metrics",
  "/worlds",
  "/worlds/fair",
  "/worlds/fair/takes/1",
  "/worlds/fair/takes/1/tracks.csv",
  "/worlds/fair/takes/1/trace.jsonl",
];

const matchesOf = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
// As keys, names can be added to.
const keyed = (names) => Object.fromEntries(names.map((name) => [name, true]));
const mapped = (object = {}, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

function digestOf(items) {
  const sha256 = createHash("sha256").update(JSON.stringify(items)).digest("hex");
  return { count: items.length, last: items.at(-1), sha256 };
}

/** The tracks and the trace, as `walkon export` gives them for these words. */
export function readTakeInC(...words) {
  return {
    tracks: digestOf(rowsOf(exported("tracks", ...words))),
    trace: digestOf(linesOf(exported("trace", ...words)).map(JSON.parse)),
  };
}

export async function readTakeInTypeScript(bytes) {
  const take = await Take.open(bytes);
  const { name, world, seed, first, last, marks, comments, hidden } = take;
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const rows = ticks.flatMap((tick) => rowsAt(take, tick));
  return {
    tracks: digestOf(rows.filter((row) => row.tick > 0 && !hidden.includes(row.name))),
    trace: digestOf(await recordsOf(take)),
    facts: { name, world, seed, first, last, marks, comments, hidden },
    scenes: take.scenes.map(({ tick, scene }) => ({ tick, actor_count: scene.actor_count })),
    ending: {
      clock: take.clockAt(last),
      arcs: take.arcsAt(last),
      things: take.thingsAt(last),
      props: take.droppedPropsAt(last),
    },
  };
}

function readCommands() {
  const flagsOf = (command) => matchesOf(walkon(command, "--help").stdout, /^ {2}(-[\w-]+)/gm);
  const commands = matchesOf(walkon("--help").stdout, /^ {2}(\w+)/gm);
  return Object.fromEntries(commands.map((command) => [command, keyed(flagsOf(command))]));
}

function readLibrary() {
  const { types, relations, trees, events } = readProjectJson("server/worlds/standard.json");
  const contractOf = ({ roles, params, reflexive, category, post }) => ({
    roles,
    params: params && mapped(params, (param) => param.type ?? param),
    reflexive,
    category,
    post: [post ?? []].flat().sort(),
  });
  return {
    types: mapped(types, ({ is, state, spots, affordances }) => ({
      is: keyed([is ?? []].flat()),
      state,
      spots: spots && keyed(Object.keys(spots)),
      affordances: mapped(affordances, contractOf),
    })),
    relations: keyed(Object.keys(relations)),
    trees: mapped(trees, contractOf),
    events: mapped(events, contractOf),
  };
}

async function readClients() {
  const exports = await importClientModule("index");
  const header = readFileSync(join(ROOT, "protocol/clients/c/walkon_client.h"), "utf8");
  return {
    typescript: keyed(Object.keys(exports)),
    c: keyed(matchesOf(header, /(walkon_\w+)\(/g)),
  };
}

/** The daemon serves a release's database, and asks for no token. */
export async function readSurface(daemon) {
  const routes = {};
  const bodies = {};
  for (const route of ROUTES) {
    const response = await fetch(daemon.url + route);
    routes[route] = `${response.status} ${response.headers.get("content-type").split(";")[0]}`;
    bodies[route] = await response.text();
  }
  return {
    commands: readCommands(),
    routes,
    metrics: keyed(matchesOf(bodies["/metrics"], /^# TYPE (\w+)/gm)),
    examples: keyed(JSON.parse(bodies["/worlds"]).worlds.map(({ name }) => name)),
    library: readLibrary(),
    clients: await readClients(),
  };
}
