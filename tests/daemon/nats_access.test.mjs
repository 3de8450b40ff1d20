// The credentials of NATS itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { makeCertificate } from "./certificates.mjs";
import { startCluster } from "./cluster.mjs";
import { yardFile } from "./fixtures.mjs";
import {
  freshEnvironment,
  requirePackage,
  scratchFile,
  scratchPath,
  startDaemon,
  walkon,
} from "./support.mjs";

const jwt = requirePackage("@nats-io/jwt");

/** All that docs/cluster.md says a user needs. */
const SUBJECTS = { allow: ["walkon.>", "$KV.walkon.>", "$JS.>", "_INBOX.>"] };

/** A server's configuration with one account, and the credentials of a user of it and of a stranger. */
async function makeOperator() {
  const operator = jwt.createOperator();
  const [system, crew, unknown] = Array.from({ length: 3 }, jwt.createAccount);
  const limits = { conn: -1, subs: -1, data: -1, payload: -1, wildcards: true };
  const preload = async (account, storage) => [
    account.getPublicKey(),
    await jwt.encodeAccount(
      "account",
      account,
      { limits: { ...limits, ...storage } },
      { signer: operator },
    ),
  ];
  const credentials = async (name, account) => {
    const user = jwt.createUser();
    const token = await jwt.encodeUser(name, user, account, { pub: SUBJECTS, sub: SUBJECTS });
    return scratchFile(`${name}.creds`, Buffer.from(jwt.fmtCreds(token, user)).toString());
  };
  const storage = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const configuration = scratchFile("nats.conf", {
    operator: await jwt.encodeOperator("operator", operator),
    system_account: system.getPublicKey(),
    resolver: "MEMORY",
    resolver_preload: Object.fromEntries([await preload(system), await preload(crew, storage)]),
  });
  return {
    configuration,
    own: await credentials("own", crew),
    stranger: await credentials("stranger", unknown),
  };
}

test("a credentials file is enough, with only the documented subjects", async (t) => {
  const { configuration, own, stranger } = await makeOperator();
  const cluster = await startCluster(t, ["-js", "-c", configuration]);
  const owner = await cluster.owner([yardFile(), "--nats-creds", own]);
  const relay = await cluster.relay(["--nats-creds", own]);
  await (await relay.join("yard")).push("frame");
  assert.match(await (await fetch(`${relay.url}/worlds`)).text(), /"yard"/);
  assert.doesNotMatch(owner.stderr + relay.stderr, /violation/i);

  const refused = walkon(
    "relay",
    "--nats",
    cluster.nats.url,
    "--nats-creds",
    stranger,
    "--port",
    "0",
  );
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /Authorization/i);

  const windows = scratchFile("crlf.creds", readFileSync(own, "utf8").replaceAll("\n", "\r\n"));
  const args = ["--nats", cluster.nats.url, "--nats-creds", windows];
  const puzzled = await startDaemon(args, { command: "relay" });
  await puzzled.stop();
  assert.match(puzzled.stderr, /crlf.creds has carriage returns/);
});

test("a token for NATS comes from the environment or the URL", async (t) => {
  const cluster = await startCluster(t, ["-js", "--auth", "s3cret"]);
  await cluster.owner([yardFile(), "--nats", `nats://s3cret@127.0.0.1:${cluster.nats.port}`]);
  const relay = await cluster.relay([], { env: { ...freshEnvironment(), NATS_TOKEN: "s3cret" } });
  await (await relay.join("yard")).push("frame");
  const refused = walkon("relay", "--nats", cluster.nats.url, "--port", "0");
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /Authorization/i);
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
