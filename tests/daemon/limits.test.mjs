// What one client, or one world, may cost the others.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { serve, serveGuarded, YARD, yardFile } from "./fixtures.mjs";
import { Client, readMetric, scratchFile, until } from "./support.mjs";

// They run side by side because the first has ten seconds to wait.
describe("limits", { concurrency: true }, () => {
  const yard = yardFile();

  test("a socket that shows no token is sent away, and one that does is not", async (t) => {
    const daemon = await serveGuarded(t, [yard]);
    const viewer = await daemon.join("yard", { token: daemon.token("viewer"), stream: "none" });
    const idle = await daemon.connect();
    assert.equal(await until(() => idle.closeCode), 1008);
    await viewer.must("status");
  });

  test("sockets that have shown no token are bounded in number", async (t) => {
    const daemon = await serveGuarded(t, [yard]);
    const token = daemon.token("viewer");
    const strangers = [];
    await assert.rejects(async () => {
      while (strangers.length < 1900) {
        strangers.push(await Client.connect(daemon));
      }
    }, /503/);
    assert.ok(strangers.length >= 1000);
    await strangers.at(-1).must("sign_in", { token });
    await daemon.join("yard", { token });
  });

  test("only an author may send a long request, even right behind the join", async (t) => {
    const daemon = await serveGuarded(t, [yard]);
    for (const role of [undefined, "player", "author"]) {
      const client = await daemon.connect();
      client.ask("join", { world: "yard", token: role && daemon.token(role) }).catch(() => {});
      client.socket.send('{"op": "status"}'.padStart((1 << 16) + 1));
      const outcome = await client.ask("status").catch(() => client.closeCode);
      assert.equal(outcome.ok ?? outcome, role === "author" || 1009);
    }
  });

  test("a request may nest only so deep", async (t) => {
    const client = await (await serve(t, [yard])).join("yard", { stream: "none" });
    const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
    assert.match((await client.ask("status", { hash: nested(299) })).error.message, /\/hash/);
    assert.match((await client.ask("status", { hash: nested(300) })).error.message, /300 deep/);
  });

  test("a flood waits its turn, loses nothing, and lets others through", async (t) => {
    const count = 5000;
    const daemon = await serveGuarded(t, [yard]);
    const token = daemon.token("viewer");
    const bystander = await daemon.join("yard", { token });
    const flooder = await Client.connect(daemon);
    await flooder.must("join", { world: "yard", token, stream: "none" });
    const ops = ["status", "pause", "nonsense"];
    const replies = Array.from({ length: count }, (_, i) => flooder.ask(ops[i % ops.length]));
    await bystander.must("status");
    assert.ok(flooder.received.length < count);
    await Promise.all(replies);
    const order = flooder.received.filter((message) => !message.push).map((reply) => reply.re);
    assert.deepEqual(
      order,
      flooder.sent.map((request) => request.id),
    );
    assert.equal(daemon.stderr.match(/was refused/g).length, 1);
  });

  test("an endless tree, stepped flat out, stalls neither its world nor another", async (t) => {
    const spin = { repeat: { repeat: ["who: set hungry", "who: clear hungry"] } };
    const endless = structuredClone(YARD);
    endless.events.Stroll = { roles: { who: "local" }, do: [spin] };
    const daemon = await serve(t, [yard, scratchFile("endless.json", endless)]);
    const stepper = await daemon.join("endless", { stream: "none", trace: "none" });
    stepper.ask("step", { ticks: 72_000 }).catch(() => {});
    await until(() => readMetric(daemon, 'ticks_total{world="endless"}'));
    const bystander = await daemon.join("yard");
    await bystander.push("frame", (frame) => frame.tick >= 10);
    const neighbour = await daemon.join("endless", { stream: "none", trace: "none" });
    assert.equal(
      (await neighbour.must("inspect", { object: "extra_1" })).object.event.event,
      "Stroll",
    );
  });
});
