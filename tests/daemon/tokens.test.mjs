// The data folder, and tokens from their making to their revoking.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  greenFile,
  makeToken,
  newDataFolder,
  serve,
  serveGuarded,
  YARD,
  yardFile,
} from "./fixtures.mjs";
import { bearer, readMetric, scratchFile, startDaemon, until, walkon } from "./support.mjs";

const POLICY_VIOLATION = 1008;

const codeOf = async (reply) => (await reply).error?.code;
const get = (daemon, path, token) => fetch(daemon.url + path, { headers: bearer(token) });

test("a data folder is private, and serves one daemon at a time", async (t) => {
  const data = join(newDataFolder(), "two/deep");
  const first = await startDaemon([yardFile(), "--data", data]);
  for (const path of [data, ...readdirSync(data).map((name) => join(data, name))]) {
    assert.equal(statSync(path).mode & 0o077, 0, path);
  }
  const second = walkon("serve", yardFile(), "--port", "0", "--data", data);
  assert.deepEqual([second.status, second.stdout], [1, ""]);
  assert.match(second.stderr, new RegExp(`another daemon \\(process ${first.pid}\\).*--data`));
  await first.stop("SIGKILL");
  await serve(t, [yardFile(), "--data", data]);
});

test("a data folder that cannot be used is reported", () => {
  const { status, stderr } = walkon("serve", "--data", join(yardFile(), "below"));
  assert.equal(status, 1);
  assert.match(stderr, /cannot create the data folder .*Not a directory/);

  const data = newDataFolder();
  makeToken(data, "viewer");
  writeFileSync(join(data, "walkon.db"), "not a database ".repeat(100));
  assert.match(walkon("token", "--list", "--data", data).stderr, /walkon\.db: .*not a database/);
});

test("on loopback everyone is an author, under a name of their choice", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", { name: "Zoë", token: "not needed" });
  assert.deepEqual(client.joined.you, { name: "Zoë", role: "author", world: null, token_id: 0 });
  assert.equal((await daemon.join("yard")).joined.you.name, "Guest 2");
  assert.match((await client.ask("share", { role: "viewer" })).error.message, /--auth/);
});

test("the upgrade is open, and join checks the token and replies", async (t) => {
  const daemon = await serveGuarded(t);
  const token = daemon.token("player", "--name", "Ann");
  const client = await daemon.connect();
  for (const wrong of [undefined, "", 7, token.slice(0, -1), `${token}x`]) {
    for (const world of ["yard", "yarn"]) {
      const { error } = await client.ask("join", { world, token: wrong });
      assert.equal(error.code, "unauthorized");
      assert.doesNotMatch(error.message, /yard|wk_/);
    }
  }
  assert.equal(client.received.filter((message) => message.push).length, 0);
  assert.equal(await readMetric(daemon, "strangers", token), 1);
  assert.equal(await readMetric(daemon, "refusals_total", token), 10);

  const { you } = await client.must("join", { world: "yard", token });
  assert.deepEqual(you, { name: "Ann", role: "player", world: null, token_id: 1 });
  assert.equal(await readMetric(daemon, "strangers", token), 0);
  assert.equal(await codeOf(client.ask("join", { world: "yard", token: "no" })), "unauthorized");
  assert.equal((await client.must("status")).viewers, 1);
});

test("a token for one world shows nothing of the others", async (t) => {
  const daemon = await serveGuarded(t, [yardFile(), greenFile()]);
  const token = daemon.token("author", "--world", "yard");
  const { worlds } = await (await get(daemon, "/worlds", token)).json();
  assert.deepEqual(
    worlds.map((world) => world.name),
    ["yard"],
  );
  assert.doesNotMatch(await (await get(daemon, "/metrics", token)).text(), /green/);
  const client = await daemon.join("yard", { token });
  for (const world of ["green", "greem"]) {
    assert.equal((await get(daemon, `/worlds/${world}`, token)).status, 403);
    assert.equal(await codeOf(client.ask("join", { world })), "forbidden");
    assert.equal(await codeOf(client.ask("share", { world, role: "viewer" })), "forbidden");
  }
  const { error } = await client.ask("join", {
    world: "greem",
    token: daemon.token("viewer", "--world", "greem"),
  });
  assert.deepEqual([error.code, /green|yard/.test(error.message)], ["not_found", false]);

  const shared = await client.must("share", { role: "author" });
  assert.equal(shared.world, "yard");
  daemon.token("viewer");
  const { tokens } = await client.must("tokens");
  assert.deepEqual(
    tokens.map((each) => each.token_id),
    [1, shared.token_id],
  );
  assert.equal(await codeOf(client.ask("revoke", { token_id: shared.token_id + 1 })), "not_found");
});

test("a share link leads to its world, with its role", async (t) => {
  const world = "Zoë & co #2";
  const daemon = await serveGuarded(t, [scratchFile(`${world}.json`, YARD)]);
  const author = await daemon.connect();
  await author.must("sign_in", { token: daemon.token("author") });
  assert.equal(await codeOf(author.ask("share", { role: "player", world: "no" })), "not_found");
  const shared = await author.must("share", { role: "player", world, name: "Guests" });
  const link = new URL(shared.link, "https://studio.example/sim/");
  assert.equal(link.pathname, "/sim/");
  const token = new URLSearchParams(link.hash.slice(1)).get("token");
  const guest = await daemon.join(link.searchParams.get("world"), { token });
  assert.deepEqual(guest.joined.you, { name: "Guests", role: "player", world, token_id: 2 });

  assert.equal((await author.must("revoke", { token_id: 2 })).revoked, 1);
  assert.equal(await until(() => guest.closeCode), POLICY_VIOLATION);
  assert.equal((await author.must("revoke", { token_id: 1 })).revoked, 1);
  assert.equal(await until(() => author.closeCode), POLICY_VIOLATION);
});

test("revoking ends the sessions of a token, and of all that were shared with it", async (t) => {
  const daemon = await serveGuarded(t);
  const bystander = await daemon.join("yard", { token: daemon.token("viewer") });
  const token = daemon.token("author", "--name", "Bob\nthe second");
  const author = await daemon.join("yard", { token });
  const child = await daemon.join("yard", {
    token: (await author.must("share", { role: "author" })).token,
  });
  const last = (await child.must("share", { role: "player", world: "yard" })).token;
  const player = await daemon.join("yard", { token: last });
  await player.must("possess", { actor: "ann" });
  await bystander.push("players", (push) => push.possessed.length === 1);
  player.socket.pause();

  const listed = () => walkon("token", "--list", "--data", daemon.data).stdout;
  assert.deepEqual(
    listed()
      .replace(/ +\d{4}-\d\d-\d\d +/g, " ")
      .split("\n"),
    [
      "1 viewer of every world",
      "2 author of every world: Bob\\u000athe second",
      "3 author of every world, shared by 2",
      "4 player of yard, shared by 3",
      "",
    ],
  );
  const revoke = (which) => walkon("token", "--revoke", which, "--data", daemon.data);
  assert.equal(revoke(token).stdout, "revoked 3 tokens\n");
  assert.notEqual((await author.ask("pause").catch((error) => error)).ok, true);
  assert.equal((await get(daemon, "/worlds", last)).status, 401);
  assert.equal(await until(() => child.closeCode), POLICY_VIOLATION);
  await until(async () => (await bystander.must("status")).viewers === 1);
  await until(() => bystander.pushes("players").at(-1).possessed.length === 0);
  assert.equal(revoke("2").status, 1);
  assert.equal(revoke("1").stdout, "revoked 1 token\n");
  assert.equal(listed(), "");
});

test("the log says when, who and what, and neither it nor the disk has a token", async (t) => {
  const daemon = await serveGuarded(t);
  const token = daemon.token("author");
  const client = await daemon.connect();
  await client.ask("join", { world: token, token: `${token}x` });
  await get(daemon, `/worlds/${token}?token=${token}`, `${token}x`);
  await client.must("join", { world: "yard", token, name: "Eve\n\u001b[2J" });
  const shared = await client.must("share", { role: "viewer" });
  await client.close();
  await until(() => daemon.stderr.includes("left"));

  const lines = daemon.stderr.trimEnd().split("\n");
  const eve = "127.0.0.1 token 1 'Eve\\u000a\\u001b[2J'";
  assert.deepEqual(
    lines.slice(2).map((line) => line.replace(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ /, "")),
    [
      "127.0.0.1: was refused 'join'",
      `${eve}: joined yard as author`,
      `${eve}: made token 2: viewer of every world`,
      `${eve}: left`,
    ],
  );
  const kept = readdirSync(daemon.data).map((name) => readFileSync(join(daemon.data, name)));
  for (const secret of [token, shared.token]) {
    assert.ok([daemon.stderr, ...kept].every((content) => !content.includes(secret.slice(3))));
  }
});

test("a token that is pasted as a name stays out of the log", async (t) => {
  const data = newDataFolder();
  const token = walkon("token", "--role", "viewer", "--data", data).stdout.trim();
  const daemon = await serve(t, [yardFile(), "--auth", "--data", data]);
  await daemon.join("yard", { token, name: `Ann ${token}`, stream: "none" });
  await until(() => /'Ann wk_\*{43}'.*joined/.test(daemon.stderr));
});
