// Takes in the daemon: saving, storing, notes, and getting them out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { add, edit, remove, replace } from "./editing.mjs";
import {
  field,
  greenFile,
  newDataFolder,
  rewind,
  serve,
  serveGuarded,
  YARD,
  yardFile,
} from "./fixtures.mjs";
import { bearer, scratchFile, until, walkon } from "./support.mjs";
import {
  assertRowsAgree,
  download,
  endOf,
  exported,
  linesOf,
  recordsOf,
  rowsAt,
  rowsOf,
  runFor,
  save,
  Take,
  trySave,
} from "./taking.mjs";

const QUIET = { stream: "none" };
const codeOf = async (reply) => (await reply).error?.code;
const statusOf = async (daemon, path, token) =>
  (await fetch(`${daemon.url}/worlds/${path}`, { method: "HEAD", headers: bearer(token) })).status;

/** Its takes are stored in several pieces. */
const crowdFile = () =>
  scratchFile("crowd.json", {
    ...field(400, 80),
    arcs: { stroll: { steps: { go: { event: "Stroll" } } } },
  });

test("a take is the run of its arc, and stays so through edits, a crash and a backup", async (t) => {
  const data = newDataFolder();
  const args = [yardFile(), "--data", data];
  const run = runFor(args[0], "--arc", "payday", "--seed", "9", "--seconds", "6");
  const daemon = await serve(t, args, { isKilled: true });
  const author = await daemon.join("yard", { ...QUIET, name: "Ann" });
  const made = await save(author, { name: "Wide", arc: "payday", seed: 9, seconds: 6 });
  assert.deepEqual(
    [made.name, made.arc, made.seed, made.first, made.last, made.author],
    ["Wide", "payday", 9, 0, 120, "Ann"],
  );
  assert.deepEqual((await author.push("takes")).takes, [made]);
  assert.equal((await author.must("status")).played, false);

  const file = await download(daemon, "yard", made.take);
  assert.deepEqual(file.subarray(0, made.bytes), run.take.subarray(0, made.bytes));
  const tracks = await download(daemon, "yard", `${made.take}/tracks.csv`);
  assertRowsAgree(rowsOf(tracks), rowsOf(run.tracks));
  assert.equal(await download(daemon, "yard", `${made.take}/trace.jsonl`), run.trace);
  assert.equal(exported("tracks", "Wide", "--data", data), tracks);
  const slip = walkon("export", "Wide", "--data", data, "--take", join(data, "walkon.db"));
  assert.match(slip.stderr, /already uses that file/);
  assert.match(walkon("takes", "--data", data).stdout, /^1\tyard\tWide\t6\.00 s\t.* MB\tAnn\n$/);

  await edit(author, [replace("/objects/ann/at", [9, 9]), remove("/objects/extra")]);
  const scratch = await save(author, { arc: "payday" });
  const copy = newDataFolder();
  assert.equal(walkon("backup", copy, "--data", data).status, 0);
  await daemon.stop("SIGKILL");
  assert.deepEqual(exported("take", "1", "--data", copy, "--world", "yard"), file);
  const next = await serve(t, args);
  assert.deepEqual(await download(next, "yard", made.take), file);
  assert.equal(await statusOf(next, `yard/takes/${scratch.take}`), 404);
});

test("a take of an arc ends soon after it does, or once it stays blocked", async (t) => {
  const daemon = await serve(t);
  const author = await daemon.join("yard", QUIET);
  const open = async (arc) =>
    Take.open(await download(daemon, "yard", (await save(author, { arc })).take));
  const payday = await open("payday");
  assert.equal(payday.last, payday.marks.find(({ kind }) => kind === "arc").to + 40);
  const spree = await open("spree");
  assert.deepEqual([spree.arcsAt(spree.last)[0].status, spree.last < 300], ["blocked", true]);
});

test("a take of the past is what a viewer saw, across commands and edits", async (t) => {
  const daemon = await serve(t);
  const author = await daemon.join("yard", { trace: "all" });
  const epoch = await rewind(author);
  const startOfRun = author.received.length;
  const seen = new Map();
  async function run(ticks) {
    const { tick } = await author.must("step", { ticks });
    const { actors } = await author.push(
      "frame",
      (frame) => frame.epoch === epoch && frame.tick === tick,
    );
    seen.set(
      tick,
      actors.map((actor) => ({ tick, ...actor })),
    );
  }
  const speak = (line) =>
    author.must("command", { event: "Speak", cast: { who: "bob" }, with: { line } });
  await author.must("play_arc", { arc: "payday" });
  await speak("Before");
  await run(30);
  await edit(author, [replace("/objects/extra/count", 2), add("/objects/abe", { type: "local" })]);
  await speak("After");
  await run(10);
  await edit(author, add("/clock", { start: "06:00" }));
  await run(110);
  const records = author.received.slice(startOfRun).flatMap((push) => push.records ?? []);
  await author.must("reset");

  const whole = await save(author, { name: "All", epoch });
  assert.deepEqual([whole.arc, whole.seed, whole.first, whole.last], [null, YARD.seed, 0, 150]);
  const take = await Take.open(await download(daemon, "yard", whole.take));
  const rows = rowsOf(await download(daemon, "yard", `${whole.take}/tracks.csv`));
  for (const [tick, actors] of seen) {
    assertRowsAgree(rowsAt(take, tick), actors);
    assertRowsAgree(
      rows.filter((row) => row.tick === tick),
      actors,
    );
    const { speech } = take.frameAt(tick);
    assert.deepEqual(
      actors.map((_, id) => take.symbolsAt(tick)[speech[id]]),
      actors.map((actor) => actor.speech),
    );
  }
  assert.deepEqual(
    [30, 31].map((tick) => take.sceneAt(tick).actor_count),
    [8, 5],
  );
  assert.deepEqual(
    [40, 150].map((tick) => Math.floor(take.clockAt(tick) / 3600)),
    [12, 6],
  );
  assert.deepEqual(await recordsOf(take), records);
  assert.deepEqual(take.marks, (await author.must("timeline", { epoch })).marks);
  for (const actor of ["extra_6", "abe"]) {
    await author.must("hide", { take: whole.take, actor });
  }

  const part = await save(author, { epoch, from: 35, to: 999 });
  const tail = await Take.open(await download(daemon, "yard", part.take));
  assert.deepEqual([tail.first, tail.last, rowsAt(tail, 150)], [35, 150, rowsAt(take, 150)]);
  assert.deepEqual(await recordsOf(tail), await recordsOf(take, 35));
  assert.equal(await codeOf(author.ask("save_take", { epoch, from: 151 })), "not_found");
});

test("scratch takes are not listed and do not pile up, unless they get a name", async (t) => {
  const author = await (await serve(t)).join("yard", QUIET);
  const numbers = [];
  for (let count = 0; count < 7; count++) {
    numbers.push((await save(author, { arc: "payday", seconds: 1 })).take);
    await author.must("rename_take", { take: numbers[0], name: "Keeper" });
  }
  const kept = await Promise.all(
    numbers.map(async (take) => (await author.ask("take", { take })).ok),
  );
  assert.deepEqual(kept, [true, false, false, true, true, true, true]);
  assert.deepEqual(
    (await author.must("takes")).takes.map(({ name }) => name),
    ["Keeper"],
  );
});

test("comments and hiding reach colleagues and the file, and change nothing else", async (t) => {
  const daemon = await serve(t);
  const author = await daemon.join("yard", { ...QUIET, name: "Ann" });
  const colleague = await daemon.join("yard", { ...QUIET, name: "Bob" });
  const { take, bytes } = await save(author, { name: "Wide", arc: "payday", seconds: 3 });
  const fetchAll = () =>
    Promise.all(
      ["", "/tracks.csv", "/trace.jsonl"].map((part) => download(daemon, "yard", take + part)),
    );
  const [file, tracks, trace] = await fetchAll();

  const { comment } = await author.must("comment", { take, tick: 50, text: "Late" });
  const doomed = await colleague.must("comment", { take, tick: 5, text: "Oops" });
  await colleague.must("comment", { take, tick: 20, text: '<b>"Zoë"</b>\n' });
  await colleague.must("comment", { take, comment, tick: 10 });
  await author.must("comment", { take, comment, text: "Early" });
  await author.must("delete_comment", { take, comment: doomed.comment });
  await edit(author, remove("/objects/extra"));
  await author.must("hide", { take, actor: "bob" });
  await author.must("hide", { take, actor: "extra_3" });
  const notes = await author.must("hide", { take, actor: "bob", hidden: false });
  assert.deepEqual(
    notes.comments.map(({ tick, author, text }) => [tick, author, text]),
    [
      [10, "Ann", "Early"],
      [20, "Bob", '<b>"Zoë"</b>\n'],
    ],
  );
  const { takes } = await colleague.push(
    "takes",
    (push) => push.takes[0].edition === notes.edition,
  );
  assert.deepEqual([takes[0].comment_count, takes[0].hidden_count], [2, 1]);

  const [newFile, newTracks, newTrace] = await fetchAll();
  const opened = await Take.open(newFile);
  assert.deepEqual(
    [opened.name, opened.comments, opened.hidden],
    ["Wide", notes.comments, ["extra_3"]],
  );
  assert.deepEqual([newFile.subarray(0, bytes), newTrace], [file.subarray(0, bytes), trace]);
  assert.deepEqual(
    linesOf(newTracks),
    linesOf(tracks).filter((line) => !line.includes(",extra_3,")),
  );
  assert.equal(exported("tracks", scratchFile("noted.take", newFile)), newTracks);

  await author.must("delete_take", { take });
  await colleague.push("takes", (push) => push.takes.length === 0);
  assert.equal(await statusOf(daemon, `yard/takes/${take}`), 404);
});

test("a request that does not fit is refused, and changes nothing", async (t) => {
  const daemon = await serve(t, [yardFile(), greenFile()]);
  const author = await daemon.join("yard", QUIET);
  const { take } = await save(author, { name: "One", arc: "payday", seconds: 1 });
  await save(author, { name: "Two", arc: "payday", seconds: 1 });
  const { takes } = await author.must("takes");
  for (const [op, fields, code] of [
    ["save_take", { arc: "pay" }, "not_found"],
    ["save_take", { arc: "payday", from: 3 }, "bad_request"],
    ["save_take", { arc: "payday", seconds: 3601 }, "bad_request"],
    ["save_take", { arc: "payday", name: "" }, "bad_request"],
    ["save_take", { seed: 1 }, "bad_request"],
    ["save_take", { from: 9, to: 3 }, "bad_request"],
    ["rename_take", { take, name: "Two" }, "conflict"],
    ["delete_take", { take: 99 }, "not_found"],
    ["comment", { take, tick: 21, text: "Beyond the end" }, "bad_request"],
    ["comment", { take, tick: 1 }, "bad_request"],
    ["comment", { take, tick: 1, text: "x".repeat(2001) }, "bad_request"],
    ["comment", { take, comment: 99, text: "Whose?" }, "not_found"],
    ["delete_comment", { take, comment: 99 }, "not_found"],
    ["hide", { take, actor: "extra_7" }, "not_found"],
  ]) {
    assert.equal(await codeOf(author.ask(op, fields)), code, JSON.stringify([op, fields]));
  }
  assert.equal(await codeOf(trySave(author, { name: "One", arc: "payday" })), "conflict");
  const stranger = await daemon.join("green", QUIET);
  assert.equal(await codeOf(stranger.ask("delete_take", { take })), "not_found");
  for (const path of [`green/takes/${take}`, `yard/takes/${take}/cast.csv`, "yard/takes/x"]) {
    assert.equal(await statusOf(daemon, path), 404, path);
  }
  assert.deepEqual((await author.must("takes")).takes, takes);
});

test("downloads need a token for their world, and have safe names", async (t) => {
  const daemon = await serveGuarded(t, [yardFile(), greenFile()]);
  const author = await daemon.join("yard", { ...QUIET, token: daemon.token("author") });
  const name = '../Zoë "1"\r\nX-Evil: 1';
  const { take } = await save(author, { name, arc: "payday", seconds: 1 });
  const tokens = ["yard", "green"].map((world) => daemon.token("viewer", "--world", world));
  for (const part of ["", "/tracks.csv", "/trace.jsonl"]) {
    const statuses = [...tokens, undefined].map((token) =>
      statusOf(daemon, `yard/takes/${take}${part}`, token),
    );
    assert.deepEqual(await Promise.all(statuses), [200, 403, 401]);
  }
  const { headers } = await fetch(`${daemon.url}/worlds/yard/takes/${take}`, {
    headers: bearer(tokens[0]),
  });
  assert.equal(
    headers.get("content-disposition"),
    `attachment; filename="_._Zo__ _1___X-Evil_ 1.take"; filename*=UTF-8''_._Zo%C3%AB%20_1___X-Evil_%201.take`,
  );
});

test("a large take comes whole, and a reader who stalls holds up nobody", async (t) => {
  const data = newDataFolder();
  const daemon = await serve(t, [crowdFile(), "--data", data]);
  const author = await daemon.join("crowd", QUIET);
  await author.must("pause");
  const { take, bytes } = await save(author, { name: "Long", arc: "stroll", seconds: 100 });
  assert.ok(bytes > 1 << 19);
  assert.equal((await Take.open(await download(daemon, "crowd", take))).frameAt(2000).count, 400);
  const tracks = await download(daemon, "crowd", `${take}/tracks.csv`);
  assert.equal(linesOf(tracks).length, 1 + 2000 * 400);

  const ask = async (path, version) => {
    const socket = connect(daemon.port, "127.0.0.1");
    socket.write(`GET /worlds/crowd/takes/${path} HTTP/${version}\r\nHost: localhost\r\n\r\n`);
    await once(socket, "readable");
    return socket;
  };
  const textOf = async (socket) => Buffer.concat(await socket.toArray()).toString();
  const trace = await download(daemon, "crowd", `${take}/trace.jsonl`);
  assert.ok((await textOf(await ask(`${take}/trace.jsonl`, "1.0"))).endsWith(`\r\n\r\n${trace}`));

  (await ask(`${take}/tracks.csv`, "1.1")).destroy();
  const stalled = await ask(`${take}/tracks.csv`, "1.1");
  await edit(author, replace("/objects/extra/count", 5));
  await author.must("delete_take", { take });
  assert.ok(!(await textOf(stalled)).endsWith("\r\n0\r\n\r\n"), "it must not seem complete");
});

test("a take that is cancelled or finds the disk full leaves nothing", async (t) => {
  const data = newDataFolder();
  const daemon = await serve(t, [crowdFile(), "--data", data]);
  const author = await daemon.join("crowd", QUIET);
  const long = { name: "Long", arc: "stroll", seconds: 3600 };
  const { job } = await author.must("save_take", long);
  await author.push("job", (push) => push.done > 0);
  await author.must("cancel", { job });
  assert.equal((await endOf(author, job)).state, "cancelled");

  const limitFiles = (bytes) =>
    execFileSync("prlimit", [`--pid=${daemon.pid}`, `--fsize=${bytes}:`]);
  limitFiles(statSync(join(data, "walkon.db-wal")).size + 100_000);
  const { error } = await trySave(author, long);
  assert.deepEqual([error.code, /disk is full/.test(error.message)], ["storage", true]);
  limitFiles("unlimited");
  const made = await save(author, { ...long, seconds: 1 });
  limitFiles(0);
  assert.equal(await codeOf(author.ask("hide", { take: made.take, actor: "extra_1" })), "storage");
  assert.deepEqual((await author.must("takes")).takes, [made]);
  await download(daemon, "crowd", made.take);
  limitFiles("unlimited");
});

test("a named take outlives its client, and goes with its world", async (t) => {
  const data = newDataFolder();
  const daemon = await serve(t, [greenFile(), "--data", data]);
  const author = await daemon.connect();
  await author.must("create_world", { world: "brief", text: JSON.stringify(YARD) });
  await author.must("join", { world: "brief", ...QUIET });
  await author.must("save_take", { name: "Wide", arc: "payday", seconds: 300 });
  await author.must("join", { world: "green", ...QUIET });
  await until(() => walkon("takes", "--data", data).stdout.includes("Wide"));
  await author.must("delete_world", { world: "brief" });
  assert.equal(walkon("takes", "--data", data).stdout, "");
});

test("deleting a world cancels its jobs", async (t) => {
  const author = await (await serve(t)).connect();
  const arcs = { never: { steps: { go: { event: "Stroll", at: "2h" } } } };
  await author.must("create_world", { world: "brief", text: JSON.stringify({ ...YARD, arcs }) });
  await author.must("join", { world: "brief", ...QUIET });
  const { job } = await author.must("rehearse", { arc: "never", seeds: 10_000 });
  await author.must("delete_world", { world: "brief" });
  assert.equal((await endOf(author, job)).state, "cancelled");
});
