// Holds the manual's conversations with a real daemon, and compares its log with a real one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MARKET, plazaFile, rewind, serve, serveGuarded } from "../daemon/fixtures.mjs";
import { until } from "../daemon/support.mjs";
import { isLike, parseAbridged, patternOf } from "./likeness.mjs";

/** One that does not begin with `join` is an author's, in the plaza, paused at its start. */
async function openFor(requests, t) {
  const daemon = await serve(t, [plazaFile()]);
  if (requests[0].op === "join") {
    return daemon.connect();
  }
  const client = await daemon.join("plaza", { stream: "json", name: "Ann" });
  await rewind(client);
  const ticks = requests.find(({ op }) => op === "seek")?.tick;
  if (ticks) {
    await client.must("step", { ticks });
  }
  return client;
}

/** A file's abridged `text` is that of the prop of its name. */
function unabridged(request, reader) {
  if (!request.text?.endsWith("…")) {
    return request;
  }
  const text = readFileSync(reader.path(request.file), "utf8");
  assert.match(text, patternOf(request.text));
  return { ...request, text };
}

/** Lines with `>` are sent. Those with `<` must come in that order, though others may come between. */
export async function holdConversation({ text }, reader, t) {
  const lines = text.split("\n").filter((line) => line && line !== "< …");
  const messages = lines.map((line) => parseAbridged(line.slice(2)));
  const client = await openFor(
    messages.filter(({ op }) => op),
    t,
  );
  let next = client.received.length;
  const realIds = new Map();
  for (const message of messages) {
    if (message.op) {
      const { id, op, ...fields } = unabridged(message, reader);
      const reply = await client.ask(op, fields);
      const isShown = messages.some(({ re }) => re === id);
      assert.ok(reply.ok || isShown, JSON.stringify(reply));
      realIds.set(id, reply.re);
    } else {
      const shown = message.re ? { ...message, re: realIds.get(message.re) } : message;
      const kin = () =>
        client.received
          .slice(next)
          .filter(({ re, push }) => re === shown.re && push === shown.push);
      const find = () => kin().find((each) => isLike(shown, each));
      const real = shown.re ? find() : await until(find, JSON.stringify(shown));
      assert.ok(real, `the reply is ${JSON.stringify(kin()[0])}`);
      next = client.received.indexOf(real) + 1;
    }
  }
}

/** Each line is one that a daemon logs when Ann joins and shares, and a stranger tries to. */
export async function checkLog({ text }, _reader, t) {
  const daemon = await serveGuarded(t, [MARKET]);
  const ann = await daemon.join("market", { token: daemon.token("author", "--name", "Ann") });
  await ann.must("share", { role: "viewer", world: "market" });
  await (await daemon.connect()).ask("join", { world: "market" });
  const withoutTimeOrAddress = (log) => log.replace(/^[\d-]+T[\d:]+Z [\d.]+/gm, "");
  for (const line of withoutTimeOrAddress(text).trimEnd().split("\n")) {
    await until(() => withoutTimeOrAddress(daemon.stderr).split("\n").includes(line), line);
  }
}
