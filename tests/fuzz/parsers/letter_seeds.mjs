// Conversations for letter_fuzz.c, written as server/net/bus/letter.h describes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./seeds.mjs";

const KINDS = readFileSync(join(ROOT, "server/net/bus/letter.h"), "utf8").match(
  /(?<=^ +LETTER_)\w+/gm,
);
const BROADCAST = 1;
const NONE = 0xffffffff;
// Of two cells each way.
const [SIDE_M, ACTOR_COUNT] = [32, 128];
const [JOINED, REWATCHED, WENT_AWAY, CAME_BACK, LEFT] = [0, 1, 2, 3, 4];
const [JSON_STREAM, PACKED_STREAM] = [0, 1];
const [STATUS, STORY_TRACE] = [4, 9];

const digits = (number) =>
  number < 128 ? [number] : [(number % 128) | 128, ...digits(number >>> 7)];
const bytes = (text) => [Buffer.byteLength(text), Buffer.from(text)];
const float = (number) => Buffer.from(Float32Array.of(number).buffer);
const word = (number) => Buffer.from(Uint32Array.of(number).buffer);

function encode(field) {
  if (Array.isArray(field)) return Buffer.concat(field.map(encode));
  if (typeof field === "string") return encode(bytes(`${field}\0`));
  return Buffer.isBuffer(field) ? field : Buffer.from(digits(Number(field)));
}

const step = (name, ...fields) => encode([Buffer.from(name), fields]);
const letter = (to, kind, ...fields) => step(to, KINDS.indexOf(kind), fields);
const ofWorld = (kind, ...fields) => letter("a", kind, BROADCAST, fields);
const list = (names) => [names.length, names];
const push = (kind) => [false, false, false, bytes(JSON.stringify({ push: kind }))];
const reply = (from, guest, body = { ok: true, rev: 0, you: { role: "author" } }) =>
  letter(from, "MESSAGE", guest, false, false, true, bytes(JSON.stringify(body)));

function legend(actorCount) {
  const actors = Array.from({ length: actorCount }, (_, number) => number.toString(36));
  const outline = [float(SIDE_M), float(SIDE_M), list(["idle"]), list(actors), actorCount];
  return ofWorld("LEGEND", "a", 0, 0, "{}", outline);
}

const seat = (guest, seating, stream, [east, north] = [1, 1]) =>
  ofWorld("SEAT", guest, seating, 0, true, stream, 0, 0, 0, east, north);

function postcard(serial, cell, actors) {
  const views = actors.map((actor) => [
    [actor, 0xfff],
    [1 + actor + serial, 2, 1, 0, 90].map(float),
    [word(0), float(0.5), [NONE, NONE, 1, 0, 2].map(word)],
  ]);
  return step("p", BROADCAST, serial, 0, serial, cell, 0, true, views);
}

const frame = (serial, isAtRest) =>
  ofWorld("FRAME", serial, 0, serial, 1, isAtRest, 0, list(["idle", "Hello"]), push("density"));

const WELCOMES = ["a", "b"].map((from) => letter(from, "WELCOME", 1));

const joining = (actorCount, stream) => [
  ...WELCOMES,
  { op: "join", world: "a" },
  legend(actorCount),
  seat(0, JOINED, stream),
  reply("a", 0),
  postcard(1, 0, [0, 1]),
  frame(1, false),
];

function watching(actorCount, stream) {
  return [
    ...joining(actorCount, stream),
    { op: "watch", area: [0, 0, SIDE_M, SIDE_M], rate: 20 },
    postcard(2, 0, [1]),
    ...[1, 2, 3].map((cell) => postcard(2, cell, cell === 1 ? [0] : [])),
    frame(2, true),
    ofWorld("NEWS", 2, STATUS, push("status"), STORY_TRACE, 1, push("trace")),
    ofWorld("EDITS", 1, push("edit")),
    ofWorld("LEGEND", "a", 2, 1, ""),
    legend(3),
    ...[REWATCHED, WENT_AWAY, CAME_BACK, LEFT].map((seating) => seat(0, seating, stream)),
    ofWorld("END"),
  ];
}

const REFUSAL = { ok: false, error: { code: "unauthorized" } };
const page = (from, inquiry, body, isLast) =>
  letter(from, "PAGE", inquiry, true, 200, "text/plain", bytes(body), 0, 0, isLast, false, 0);

export function letterSeeds() {
  const joined = joining(2, PACKED_STREAM);
  const arrival = letter("o", "ARRIVAL", 0, "127.0.0.1", "", "Ann");
  return [
    ...[2, ACTOR_COUNT].flatMap((count) =>
      [JSON_STREAM, PACKED_STREAM].map((stream) => watching(count, stream)),
    ),
    [...joined, "c", joined[2], seat(1, JOINED, JSON_STREAM), reply("a", 1), frame(1, true), "x"],
    [...joined, { op: "join", world: "b" }, reply("b", 0), letter("a", "GONE", 0)],
    [...joined, { op: "sign_in", token: "t" }, reply("a", 0, REFUSAL), reply("b", 0, REFUSAL)],
    [...joined, { op: "pause" }, "n", ...WELCOMES, ...joined.slice(3)],
    [...joined, step("h", KINDS.indexOf("EXPULSION")), step("a", 0, "revoked")],
    [...WELCOMES, "g", ...["a", "b"].map((from) => page(from, 1, '{"worlds":[{"name":"a"}]}', 1))],
    [...WELCOMES, "ga", page("a", 1, "", false), letter("a", "PAGE", 1, false, 1, 0, bytes("{}"))],
    [
      arrival,
      letter("o", "REQUEST", 0, bytes('{"op":"join","world":"a"}')),
      letter("o", "BACKLOG", 0, 1, 100),
      letter("o", "WANT", "a", BROADCAST, 2, 2, 1, 0, 3),
      letter("o", "LEAVING", 0),
    ],
    [letter("o", "FETCH", 1, "", "/worlds"), letter("o", "MORE", 1, true)],
    [step("m", 0, false, arrival.subarray(1, 5)), step("m", 1, true, arrival.subarray(5))],
  ];
}
