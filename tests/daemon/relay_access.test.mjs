// Tokens through a relay, and the credentials of NATS itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makeCertificate } from "./certificates.mjs";
import { startCluster } from "./cluster.mjs";
import { add, tryEdit } from "./editing.mjs";
import { greenFile, makeToken, newDataFolder, yardFile } from "./fixtures.mjs";
import {
  bearer,
  freshEnvironment,
  readMetric,
  scratchFile,
  scratchPath,
  until,
  walkon,
} from "./support.mjs";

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

test("NATS is reached with a password over TLS, and with a client certificate", async (t) => {
  const [server, own, stranger] = ["nats", "walkon", "stranger"].map(makeCertificate);
  const tls = [
    "--tlscert",
    server.cert,
    "--tlskey",
    server.key,
    "--tlsverify",
    "--tlscacert",
    own.cert,
  ];
  const cluster = await startCluster(t, ["-js", "--user", "crew", "--pass", "s3cret", ...tls]);
  const place = `localhost:${cluster.nats.port}`;
  const shown = ["--nats-cert", own.cert, "--nats-key", own.key];
  const trusting = (authority) => ["--nats-ca", authority.cert, ...shown];
  const url = `tls://crew:s3cret@${place}`;
  const owner = await cluster.owner([yardFile(), "--nats", url, ...trusting(server)]);
  const env = { ...freshEnvironment(), NATS_USER: "crew", NATS_PASSWORD: "s3cret" };
  const relay = await cluster.relay(["--nats", `tls://${place}`, ...trusting(server)], { env });
  await (await relay.join("yard")).push("frame");
  assert.doesNotMatch(owner.stderr + relay.stderr, /s3cret/);

  for (const [args, message] of [
    [["relay", "--nats", `tls://crew:wr0ng@${place}`, ...trusting(server)], /Authorization/i],
    [["serve", yardFile(), "--nats", url, ...trusting(stranger)], /certificate/],
  ]) {
    const { status, stdout, stderr } = walkon(...args, "--port", "0");
    assert.deepEqual([status, stdout], [1, ""]);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /wr0ng|s3cret/);
  }
});

test("a server without JetStream, and unfit options, are explained", async (t) => {
  const cluster = await startCluster(t, []);
  const owner = await cluster.owner();
  await owner.join("yard");
  assert.match(owner.stderr, /needs its option -js/);
  const nats = ["--nats", cluster.nats.url];
  for (const [args, code, message] of [
    [["relay"], 2, /needs --nats URL/],
    [["relay", "--nats", "http://127.0.0.1:1"], 2, /nats:\/\//],
    [["relay", ...nats, "--nats-cert", yardFile()], 2, /go together/],
    [["serve", "--nats-ca", yardFile()], 2, /need --nats/],
    [["relay", ...nats, "--nats-creds", scratchPath("none")], 1, /cannot read .*none/],
    [["relay", ...nats, "--nats-ca", scratchFile("bad.pem", "text")], 1, /bad\.pem/],
    [["relay", "--nats", `${cluster.nats.url}x`], 1, /port/],
  ]) {
    const { status, stderr } = walkon(...args, "--port", "0");
    assert.equal(status, code, stderr);
    assert.match(stderr, message);
  }
});
