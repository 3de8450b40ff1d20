// Tokens through a relay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startCluster } from "./cluster.mjs";
import { add, tryEdit } from "./editing.mjs";
import { greenFile, makeToken, newDataFolder, yardFile } from "./fixtures.mjs";
import { bearer, readMetric, until } from "./support.mjs";

const codeOf = async (asked) => (await asked).error?.code;
const get = (relay, path, token) => fetch(`${relay.url}/${path}`, { headers: bearer(token) });

test("the owner checks the tokens of a relay's clients", async (t) => {
  const cluster = await startCluster(t);
  const [greenData, data] = [newDataFolder(), newDataFolder()];
  await cluster.owner([greenFile(), "--auth", "--data", greenData]);
  await cluster.owner([yardFile(), "--auth", "--data", data]);
  const relay = await cluster.relay();
  const [viewing, writing] = [makeToken(data, "viewer"), makeToken(data, "author")];
  const client = await relay.connect();
  assert.equal(await codeOf(client.ask("join", { world: "yard" })), "unauthorized");
  assert.equal(
    await codeOf(client.ask("join", { world: "green", token: writing })),
    "unauthorized",
  );
  assert.equal(await codeOf(client.ask("sign_in", { token: "wk_wrong" })), "unauthorized");
  assert.deepEqual(
    client.received.filter((each) => each.push),
    [],
  );

  // Whichever daemon is asked first, one of these is another's token.
  await client.must("sign_in", { token: makeToken(greenData, "player") });
  assert.equal((await client.must("sign_in", { token: viewing })).you.role, "viewer");
  await client.must("join", { world: "yard" });
  assert.equal(await codeOf(tryEdit(client, [add("/about", "Mine")])), "forbidden");
  const author = await relay.join("yard", { token: writing });
  assert.ok((await tryEdit(author, [add("/about", "Mine")])).ok);

  assert.equal((await get(relay, "worlds")).status, 401);
  assert.equal((await get(relay, "worlds/green", viewing)).status, 401);
  const { worlds } = await (await get(relay, "worlds", viewing)).json();
  assert.deepEqual(
    worlds.map(({ name, about }) => [name, about]),
    [["yard", "Mine"]],
  );

  const { token, token_id } = await author.must("share", { role: "player" });
  const guest = await relay.join("yard", { token });
  await author.must("revoke", { token_id });
  assert.equal(await until(() => guest.closeCode), 1008);
  client.socket.send("{}".padStart(70_000));
  assert.equal(await until(() => client.closeCode), 1009);
});

test("a guarded relay does not open a daemon that trusts its own machine", async (t) => {
  const cluster = await startCluster(t);
  const data = newDataFolder();
  const owner = await cluster.owner([yardFile(), "--data", data]);
  const relay = await cluster.relay(["--auth"]);
  const client = await relay.connect();
  assert.equal(await codeOf(client.ask("join", { world: "yard" })), "unauthorized");
  assert.equal(await codeOf(client.ask("create_world", { world: "mine" })), "unauthorized");
  assert.equal((await get(relay, "worlds/yard")).status, 401);
  assert.equal((await get(relay, "metrics")).status, 401);
  const token = makeToken(data, "player");
  assert.equal((await client.must("join", { world: "yard", token })).you.role, "player");
  assert.equal(await readMetric(relay, "relay_viewers", token), 1);
  assert.equal((await owner.join("yard")).joined.you.role, "author");
});
