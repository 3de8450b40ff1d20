// NATS with daemons and relays on it, for one test.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { serve, yardFile } from "./fixtures.mjs";
import { startNats } from "./nats.mjs";
import { until } from "./support.mjs";

/** `owner` and `relay` take what `serve` does, and give what it gives. */
export async function startCluster(t, natsArgs) {
  const nats = await startNats(natsArgs);
  t.after(nats.kill);
  return {
    nats,
    owner: (args = [yardFile()], options = {}) => serve(t, ["--nats", nats.url, ...args], options),
    relay: (args = [], options = {}) =>
      serve(t, ["--nats", nats.url, ...args], { ...options, command: "relay" }),
  };
}

/** Joins as soon as the world can be reached. */
export async function joinWhenUp(relay, world, fields = {}) {
  const client = await relay.connect();
  client.joined = await until(async () => {
    const reply = await client.ask("join", { world, ...fields });
    return reply.error?.code !== "unavailable" && reply;
  });
  return client;
}

/** The states of a client's `owner` pushes, once there are that many. */
export async function ownerStates(client, count) {
  await until(() => client.pushes("owner").length >= count);
  return client.pushes("owner").map((push) => push.state);
}

/** Stands between NATS and a client of it. `drop(prefix)` loses the next message of such a subject. */
export async function startLossyLink(t, nats) {
  let doomed;
  const pass = (bytes, to) => {
    for (let end = bytes.indexOf("\r\n"); end >= 0; end = bytes.indexOf("\r\n")) {
      const words = bytes.toString("latin1", 0, end).split(" ");
      const size = end + 2 + (/^H?MSG$/.test(words[0]) ? Number(words.at(-1)) + 2 : 0);
      if (bytes.length < size) {
        break;
      }
      if (doomed && words[0] === "MSG" && words[1].startsWith(doomed)) {
        doomed = undefined;
      } else {
        to.write(bytes.subarray(0, size));
      }
      bytes = bytes.subarray(size);
    }
    return bytes;
  };
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: nats.port, noDelay: true });
    let rest = Buffer.alloc(0);
    far.on("data", (chunk) => {
      rest = pass(Buffer.concat([rest, chunk]), near);
    });
    near.pipe(far);
    far.on("close", () => near.destroy()).on("error", () => near.destroy());
    near.on("error", () => far.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return {
    url: `nats://127.0.0.1:${server.address().port}`,
    drop(prefix) {
      doomed = prefix;
      return until(() => !doomed);
    },
  };
}
