// The logic of the tree editors, without a browser, on every tree of the library and the examples.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readProjectJson, scratchFile, walkon } from "../daemon/support.mjs";
import { importViewerModules } from "./modules.mjs";
import { servePaused } from "./support.mjs";

const {
  blocks,
  commands,
  changes,
  catalogue,
  leaf,
  nodes,
  pieces,
  setting,
  verbs,
  passages,
  running,
} = await importViewerModules([
  "./editors/blocks/blocks",
  "./editors/blocks/commands",
  "./editors/characters/passages",
  "./editing/catalogue",
  "./editing/changes",
  "./editors/events/leaf",
  "./editors/events/nodes",
  "./editors/events/pieces",
  "./editors/events/running",
  "./editors/events/setting",
  "./editors/events/verbs",
]);

const WORLDS = ["standard", "market", "town", "village", "bank", "station", "city"].map((name) =>
  readProjectJson(`server/worlds/${name}.json`),
);
const all = (tableOf) =>
  WORLDS.flatMap((world) => tableOf(world).flatMap((t) => Object.values(t ?? {})));
const BEHAVIOURS = all(({ events, trees, types = {} }) => [
  events,
  trees,
  ...Object.values(types).map(({ affordances }) => affordances),
]);
const EPISODES = all(({ episodes }) => [episodes]);

/** An entry under the editor's commands. */
class Desk {
  constructor(value, rootsOf = nodes.readBracket) {
    Object.assign(this, { value, rootsOf, path: ["entry"] });
  }

  edit(...edits) {
    this.value = changes.compile({ entry: this.value }, edits)[1].entry;
  }

  get seats() {
    return blocks.seatsOf(this.rootsOf(this.value));
  }

  get selected() {
    return this.seats.find(({ block }) => `${block.path}` === `${this.selection}`);
  }

  get commands() {
    const select = (path) => Object.assign(this, { selection: path });
    const needsChildren = this.rootsOf !== nodes.readBracket;
    return new commands.Commands(this, this.rootsOf(this.value), select, needsChildren);
  }
}

const episodeRoots = (episode) => [passages.readEpisode(episode)];

/** A list of one, and its one item, are the same tree. */
function outline(branches) {
  return branches.map(({ label, blocks: list }) => [
    label,
    list.map((block) => [blocks.wordsOf(block), block.notes, outline(block.branches)]),
  ]);
}

test("every leaf is taken apart and put together unchanged", () => {
  const leaves = BEHAVIOURS.flatMap((tree) => new Desk(tree).seats)
    .map(({ block }) => block.node)
    .filter((node) => typeof node === "string");
  assert.ok(leaves.length > 700);
  for (const text of [...leaves, `'O''Hara 2': say "a ""b"" = \\"c" 1s`, "a: Pay b x=[1, 2] y=3"]) {
    const parts = leaf.readLeaf(text);
    const verb = verbs.VERBS.get(parts.verb);
    const aligned = verb ? leaf.alignArguments(parts, verb) : parts.arguments;
    assert.equal(leaf.writeLeaf({ ...parts, arguments: aligned }), text);
  }
});

test("any block can be wrapped, copied or moved, and brought back to what it was", () => {
  const wrapper = (key) => ({ make: (children) => ({ [key]: children }) });
  const trees = [
    ...BEHAVIOURS.map((tree) => [tree, nodes.readBracket, wrapper("select")]),
    ...EPISODES.map((episode) => [episode, episodeRoots, wrapper("or")]),
  ];
  for (const [tree, rootsOf, piece] of trees) {
    const [{ seats }, shape] = [new Desk(tree, rootsOf), outline(rootsOf(tree))];
    seats.forEach(({ block, branch, index: rank }, index) => {
      const isListed = branch.blocks.length > 1;
      const thereAndBack = (there, back) => {
        const desk = new Desk(tree, rootsOf);
        there(desk.commands, desk.seats[index]);
        assert.notDeepEqual(desk.value, tree);
        back(desk.commands, desk.selected);
        assert.deepEqual(outline(rootsOf(desk.value)), shape);
        if (isListed) {
          assert.equal(JSON.stringify(desk.value), JSON.stringify(tree));
        }
      };
      thereAndBack(
        (it, seat) => it.wrap(seat, piece),
        (it, seat) => it.unwrap(seat),
      );
      thereAndBack(
        (it, seat) => it.duplicate(seat),
        (it, seat) => it.discard(seat),
      );
      const next = branch.blocks[rank + 1];
      if (next && JSON.stringify(next.node) !== JSON.stringify(block.node)) {
        thereAndBack(
          (it, seat) => it.nudge(seat, true, true),
          (it, seat) => it.nudge(seat, false, true),
        );
      }
    });
  }
});

test("a block is moved through every place of a tree, and out of a junction that then goes", () => {
  const desk = new Desk({ do: ["wait 1s", { if: "a", else: "wait 2s" }] });
  desk.selection = ["do", 0];
  const places = [1, 2, 3, 4, 5].map(() => {
    desk.commands.nudge(desk.selected, true);
    return desk.selection.join("/");
  });
  assert.deepEqual(places, ["do/0/then/0", "do/0/else/0", "do/0/else/1", "do/1", "after/0"]);

  const episode = new Desk({ tree: ["Sit", { or: [{ and: "Eat" }] }] }, episodeRoots);
  episode.commands.move(episode.seats.at(-1), { branch: ["tree"], index: 0 });
  assert.deepEqual(episode.value, { tree: ["Eat", "Sit"] });
  episode.commands.discard(episode.seats[0]);
  assert.equal(episode.commands.canDiscard(episode.seats[0]), false);
});

function wordsOf(world, scope) {
  return {
    ...{ catalogue: new catalogue.Catalogue(world), objects: [], conditions: [], middle: [5, 5] },
    ...{ zones: Object.keys(world.zones ?? {}), typeOfObject: () => undefined, ...scope },
  };
}

function assertSound(world) {
  const { status, stdout, stderr } = walkon("check", scratchFile("pieces.json", world));
  assert.equal(status, 0, stdout + stderr);
}

test("whatever the palette offers is sound at once", () => {
  const hosts = [
    [["events"], {}],
    [["events"], { roles: { who: "actor", to: "passive any" }, params: { at: "point" } }],
    [["events"], { roles: { "all of them": "2..4 actor", mob: "crowd", "O'Hara": "actor" } }],
    [["trees"], { roles: { who: "actor" } }],
    [["types", "actor", "affordances"], {}],
  ];
  for (const base of [{ walkon: 1, ground: { size: [10, 10] } }, WORLDS[3]]) {
    const edits = hosts.flatMap(([parent, value], host) => {
      const entry = { path: [...parent, "Host"], name: "Host", value };
      const offered = pieces.piecesIn({ ...wordsOf(base, setting.scopeOf(entry)), entry });
      return offered
        .filter(({ whyNot }) => !whyNot)
        .map((piece, index) => {
          const desk = new Desk(value);
          desk.commands.add(piece, { branch: ["do"], index: 0 });
          return changes.set([...parent, `Host${host}x${index}`], desk.value);
        });
    });
    assert.ok(edits.length > 150);
    assertSound(changes.compile(base, edits)[1]);
  }
});

test("an affordance is given names in quotes, and spots and words as they are", () => {
  const params = { where: "zone", to: "point", line: "text" };
  const world = {
    ...{ walkon: 1, ground: { size: [10, 10] } },
    zones: { "town square": { polygon: JSON.parse("[[1, 1], [5, 1], [1, 5]]") } },
    types: { actor: { affordances: { Send: { params, do: "wait 1s" } } } },
  };
  const entry = {
    path: ["events", "Host"],
    value: { roles: { who: "actor", "old man": "actor" } },
  };
  const words = { ...wordsOf(world, setting.scopeOf(entry)), entry };
  const send = pieces.piecesIn(words).find(({ value }) => value === ".Send");
  assertSound({ ...world, events: { Host: { ...entry.value, do: send.make() } } });
  const write = (kind, value) => leaf.writeArgument(words, { kind }, value);
  assert.equal(write("point", "old man"), "'old man'");
  assert.equal(write("point", "who.front"), "who.front");
  assert.equal(write("text", "old man"), '"old man"');
});

test("a role is written as the daemon reads it, whatever its type is called", () => {
  for (const type of ["thief", "passive guard", "king's guard", "a\\b", "007"]) {
    const role = { name: "who", type, passive: true, implicit: false, group: [2, 4] };
    const event = { roles: { who: catalogue.writeRole(role) }, do: "wait 1s" };
    assert.deepEqual(catalogue.rolesOf(event), [role]);
    const types = { [type]: { is: "actor" } };
    assertSound({ walkon: 1, ground: { size: [5, 5] }, types, events: { Muster: event } });
  }
});

test("any event that an episode's palette offers is sound at once", () => {
  const village = WORLDS[3];
  const roles = [
    { name: "self", type: "villager" },
    { name: "other", type: "any" },
  ];
  const words = wordsOf(village, { roles, params: [] });
  const offered = [true, false].flatMap((meetsOther) => passages.passagePieces(words, meetsOther));
  const episodes = offered.map((piece, index) => [
    `trial${index}`,
    { for: "villager", on: "Drum", tree: piece.make() },
  ]);
  assert.ok(episodes.length > 150);
  assertSound({ ...village, episodes: Object.fromEntries(episodes) });
});

test("the running leaf is found in every kind of node", async (t) => {
  const says = [];
  const say = () => says[says.push(`user: say "line ${says.length}" 0.5s`) - 1];
  const tree = {
    before: say(),
    do: [
      [say(), { sequence: say() }],
      ...["select", "shuffle", "pick", "parallel", "race"].map((key) => ({ [key]: [say()] })),
      { timeline: { "0s": say(), "2s": [say()], "10s": say() } },
      { repeat: 1, do: { try: [say()] } },
      { timeout: "9s", do: { while: "time > 01:00", do: say() } },
      // biome-ignore lint/suspicious/noThenProperty: the file's own key
      { if: "time > 01:00", then: say() },
      { if: "time < 01:00", else: [say()] },
      { before: [say()], do: say(), after: say() },
      { do: say() },
      { for: "0.4s", do: { repeat: say() } },
    ],
    after: [say()],
  };
  const file = scratchFile("stage.json", {
    ...{ walkon: 1, ground: { size: [5, 5] }, objects: { ann: { type: "actor" } } },
    types: { actor: { affordances: { Recite: { ...tree, reflexive: true } } } },
    events: { Recite: { ...tree, roles: { user: "actor" } } },
  });
  const { client } = await servePaused(t, "stage", [file]);
  const roots = nodes.readBracket(tree);
  const leaves = blocks.seatsOf(roots).filter(({ block }) => block.kind === "leaf");
  const casts = { Recite: { user: "ann" }, "actor.Recite": { user: "ann", owner: "ann" } };
  for (const [event, cast] of Object.entries(casts)) {
    await client.must("command", { event, cast });
    const lit = new Set();
    for (;;) {
      await client.must("step", { ticks: 4 });
      const { mind } = await client.must("why", { object: "ann" });
      if (!mind.tree) {
        break;
      }
      const found = running.findRunning(roots, mind.tree);
      const now = leaves.filter(({ block }) => found.has(`/${block.path.join("/")}`));
      assert.ok(now.length <= 1);
      lit.add(now[0]?.block.node);
    }
    assert.deepEqual([...lit].filter(Boolean), says);
  }
});
