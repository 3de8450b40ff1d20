// The inputs that each target starts from, made from the project's examples. An input is a list of
// parts, and a part is bytes, text, or a value that stands for its JSON.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inflateSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const SAMPLER_TEXT = read("tests/unit/format/sampler.json");
const SAMPLER = JSON.parse(SAMPLER_TEXT);

export function readFolder(folder, ending) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => read(join(folder, name)));
}

export function worldSeeds() {
  const commented = `// A note\r\n${SAMPLER_TEXT.replace("11,", "11, /* more */").replace(/}\s*$/, ",}")}`;
  return [
    SAMPLER_TEXT,
    Buffer.from(`\ufeff${commented}`, "utf16le"),
    commented,
    read("protocol/examples/plaza.json"),
    ...readFolder("tests/scenario/worlds", ".json"),
    read("server/worlds/standard.json"),
    read("server/worlds/market.json"),
  ].map((text) => [text]);
}

/** Each string inside a value, with its pointer. */
function listStrings(value, pointer = "") {
  if (typeof value === "string") return [[value, pointer]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) =>
    listStrings(inner, `${pointer}/${key}`),
  );
}

export function phraseSeeds() {
  const place = /\/(conditions|pre|post|do|when|while|prefer|goal|before|after)\b/;
  return listStrings(SAMPLER).filter(([line, at]) => /[ .(]/.test(line) && place.test(at));
}

export function patchSeeds() {
  const messy = `// Head\r\n{"a" /* key */ : [1.0, "s//", {"x": []}, ], // tail\r\n\t"b": {\r\n\t\t"c/~": ["p",\n"q"] // c\n, "d": 2e0}}`;
  const list = (at) => [
    [
      { op: "add", path: `${at}/0`, value: "n" },
      { op: "remove", path: `${at}/1` },
    ],
    [
      { op: "move", from: `${at}/0`, path: `${at}/-` },
      { op: "replace", path: `${at}/1`, value: [1, 2] },
    ],
    [
      { op: "copy", from: at, path: "/z" },
      { op: "test", path: "/z/9", value: null },
    ],
    [
      { op: "add", path: "/z", value: { k: {} }, if_absent: true },
      { op: "move", from: at, path: "/z/k/l" },
    ],
  ];
  const pairs = (text, at) =>
    list(at).flatMap((ours) => list(at).map((theirs) => [text, ours, theirs]));
  return [
    ...pairs(messy, "/a"),
    ...pairs(messy, "/b/c~1~0"),
    ...pairs(JSON.stringify(SAMPLER.events.Chat, null, 2), "/do"),
    ...pairs(SAMPLER.zones.quay, "/polygon"),
  ];
}

// The protocol's examples are about the plaza. These are its names' counterparts in the sampler.
const COUNTERPARTS = {
  ann: "clerk",
  bob: "hand_7",
  visitor_1: "hand_1",
  ball: "rum",
  ball_1: "rum_1",
  Wave: "Roam",
  Earn: "Chat",
  Shoot: "Boast",
};

function listRequests() {
  const text = read("protocol/examples/requests.json").replace(/\w+/g, (word) =>
    Object.hasOwn(COUNTERPARTS, word) ? COUNTERPARTS[word] : word,
  );
  const { payday } = SAMPLER.arcs;
  return [
    ...JSON.parse(text).map(({ request }) => request),
    { op: "play_arc", arc: payday },
    { op: "play_arc", arc: { goal: payday.goal } },
    ...Object.values(payday.steps).map(({ event, cast, with: values }) => ({
      op: "command",
      event,
      cast,
      with: values,
    })),
  ];
}

/** Each alone, and then in runs, since some mean something only after another. */
function inRuns(parts) {
  return parts.flatMap((part, i) => (i % 3 ? [[part]] : [[part], parts.slice(i, i + 6)]));
}

export const requestSeeds = () => inRuns(listRequests());

export const scriptSeeds = () =>
  inRuns(listRequests().map((request, i) => ({ t: i % 4, ...request })));

export function frameSeeds() {
  return JSON.parse(read("protocol/vectors/frames.json")).cases.map((vector) => [
    Buffer.from([Math.min(vector.actor_count, 255)]),
    ...vector.messages.map(({ hex }) => Buffer.from(hex, "hex")),
  ]);
}

export function takeSeeds() {
  const tags = ["SCEN", "NEWS", "FRAM", "TRAC", "FACT", "NOTE"];
  const [prologueBytes, headBytes] = [12, 24];
  const file = readFileSync(join(ROOT, "protocol/vectors/yard.take"));
  const unpacked = [];
  for (let rest = file.subarray(prologueBytes); rest.length > 0; ) {
    const [first, last, , size] = [4, 8, 12, 16].map((at) => rest.readUInt32BE(at));
    unpacked.push(
      Buffer.from([tags.indexOf(rest.toString("ascii", 0, 4)), first, last]),
      inflateSync(rest.subarray(headBytes, headBytes + size)),
    );
    rest = rest.subarray(headBytes + size);
  }
  return [[file], unpacked];
}

/** Each problem of the planner's tests, with the domain that it names. */
export function pddlSeeds() {
  const files = read("tests/daemon/pddl.test.mjs").match(/\(define \([^`"]*(?=`)/g);
  return files.flatMap((problem) => {
    const name = /\(:domain (\w+)\)/.exec(problem)?.[1];
    const domain = files.find((file) => file.startsWith(`(define (domain ${name})`));
    return domain ? [[domain, problem]] : [];
  });
}
