// The studio's logic for edits and texts, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { add, documentOf, edit, remove } from "../daemon/editing.mjs";
import { serve } from "../daemon/fixtures.mjs";
import { importViewerModules } from "./modules.mjs";

// A browser has it as a global, and older Nodes do not.
globalThis.crypto ??= (await import("node:crypto")).webcrypto;

const { changes, namesakes, outbox, merge, outline, random } = await importViewerModules([
  "./editing/changes",
  "./editing/namesakes",
  "./editing/outbox",
  "./editors/source/merge",
  "./editors/source/outline",
  "./common/random",
]);

/** An author who has been offline since the world was as it is now. */
async function leave(daemon, client) {
  const { rev, document } = await client.must("document");
  const letters = [];
  return {
    edit: (...some) =>
      letters.push(outbox.letterFor(some, outbox.foresee(document, letters), rev, letters)),
    /** Whether each edit was taken. */
    async comeBack() {
      const kept = JSON.parse(JSON.stringify(letters));
      const outcomes = [];
      for (const letter of namesakes.avoidNamesakes(await documentOf(daemon, "yard"), kept)) {
        const now = await documentOf(daemon, "yard");
        const send = async () => {
          const { op, fields } = outbox.requestFor(letter, now);
          return (await client.ask(op, { ...fields, key: letter.key })).ok;
        };
        outcomes.push(await send().catch(() => false));
      }
      return outcomes;
    },
  };
}

test("edits made offline fit the world as colleagues have left it, or are refused", async (t) => {
  const daemon = await serve(t);
  const client = await daemon.join("yard", { stream: "none" });
  await edit(client, [add("/events/Rest", { do: ["wait 1s", "wait 2s", "wait 3s"] })]);
  const away = await leave(daemon, client);
  const polygon = JSON.parse("[[1, 1], [3, 1], [3, 3]]");
  away.edit(changes.create(["zones", "constructor"], { polygon }));
  away.edit(changes.set(["events", "Rest", "do", 2], "wait 30s"));
  away.edit(changes.remove(["events", "Rest", "do", 1]));
  away.edit(changes.set(["arcs", "spree", "title"], "Spree"));
  away.edit(changes.create(["objects", "cy"], { type: "actor" }));
  away.edit(changes.set(["objects", "cy", "type"], "local"));
  away.edit(changes.set(["arcs", "payday", "steps", "go", "cast", "who"], "cy"));
  away.edit(changes.insert(["arcs", "payday", "goal"], "ann.rich"));

  await edit(client, [
    add("/zones", { porch: { polygon } }),
    remove("/events/Rest/do/0"),
    remove("/arcs/spree"),
    add("/objects/cy", { type: "principal" }),
    add("/arcs/payday/goal", "not bob.rich"),
  ]);
  assert.deepEqual(await away.comeBack(), [true, true, false, false, true, true, true, true]);
  const { zones, events, arcs, objects } = await documentOf(daemon, "yard");
  assert.deepEqual(Object.keys(zones), ["porch", "constructor"]);
  assert.deepEqual(events.Rest.do, ["wait 2s", "wait 30s"]);
  assert.deepEqual(Object.keys(arcs), ["payday"]);
  assert.deepEqual([objects.cy.type, objects.cy2.type], ["principal", "local"]);
  assert.equal(arcs.payday.steps.go.cast.who, "cy2");
  assert.deepEqual(arcs.payday.goal, ["not bob.rich", "ann.rich"]);
});

test("a patch leaves the document, and the values that it was given, as they were", () => {
  const before = { a: { list: { n: 1 } }, untouched: {} };
  const value = { deep: [1] };
  const [patch, after] = changes.compile(before, [
    changes.set(["a", "list", "n"], 2),
    changes.insert(["a", "list"], value),
    changes.set(["a", "list", 0, "n"], 3),
    changes.move(["a", "list", 1, "deep"], ["a", "__proto__"]),
  ]);
  assert.equal(JSON.stringify(after.a), '{"list":[{"n":3},{}],"__proto__":[1]}');
  assert.equal(after.untouched, before.untouched);
  assert.deepEqual(
    [before.a, value, patch[1].value],
    [{ list: { n: 1 } }, { deep: [1] }, [{ n: 2 }]],
  );
});

function merged(base, mine, theirs) {
  const { splices, isClean } = merge.merge(base, mine, theirs);
  const splice = (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to);
  return { text: splices.reduceRight(splice, mine), isClean };
}

test("a text takes in another's changes, unless they are to the same value", () => {
  const dice = new random.Dice("merge");
  const invent = () =>
    Array.from({ length: dice.between(0, 30) }, () => dice.pick([..."abcdef,\n\n"])).join("");
  for (let round = 0; round < 2000; round++) {
    const [base, other] = [invent(), invent()];
    assert.deepEqual(merged(base, base, other), { text: other, isClean: true });
    assert.deepEqual(merged(base, other, base), { text: other, isClean: true });
  }
  const line = (x, y) => `"ann": {"at": [${x}, ${y}]}\n`;
  assert.deepEqual(merged(line(10, 20), line(1, 20), line(10, 25)), {
    text: line(1, 25),
    isClean: true,
  });
  assert.deepEqual(merged(line(10, 20), line(11, 20), line(30, 20)), {
    text: line(11, 20),
    isClean: false,
  });
  assert.deepEqual(merged(line(10, 20), line(11, 20), line(11, 20)), {
    text: line(11, 20),
    isClean: true,
  });
});

test("places in a text and paths find each other, past comments and escapes", () => {
  const text = '{/* "x": [ */ "a/\\"b": {"at": [1, /* , */ 22], // }\n "c": tr';
  const { from, to } = outline.locate(outline.outlineOf(text), '/a~1"b/at/1/deeper');
  assert.equal(text.slice(from, to), "22");
  assert.deepEqual(outline.pathAt(text, to), ['a/"b', "at", 1]);
  assert.deepEqual(outline.pathAt(text, text.length), ['a/"b', "c"]);
});
