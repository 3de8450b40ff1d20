// The TypeScript decoder against the vectors that the C codec must pass too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importClientModule, readProjectJson } from "./support.mjs";

const { FrameDecoder } = await importClientModule("frame");
const { columns, cases } = readProjectJson("protocol/vectors/frames.json");

function expectFrame(decoder, { epoch, tick, actors }) {
  assert.deepEqual([decoder.epoch, decoder.tick], [epoch, tick]);
  assert.equal(decoder.count, actors.length);
  assert.equal(decoder.present.filter(Boolean).length, actors.length);
  actors.forEach(([actor, cell, xCm, yCm, ...rest], index) => {
    assert.deepEqual([decoder.ids[index], decoder.cells[index]], [actor, cell]);
    assert.equal(decoder.present[actor], 1);
    assert.equal(decoder.x[actor], Math.fround(xCm / 100));
    assert.equal(decoder.y[actor], Math.fround(yCm / 100));
    assert.deepEqual(
      columns.slice(4).map((column) => decoder[column][actor]),
      rest,
    );
  });
}

for (const { name, actor_count, messages } of cases) {
  test(name, () => {
    const decoder = new FrameDecoder(actor_count);
    for (const message of messages) {
      const apply = () => decoder.apply(Buffer.from(message.hex, "hex"));
      if (message.result === "malformed") {
        assert.throws(apply, /malformed frame/);
      } else if (message.result === "complete") {
        assert.equal(apply(), true);
        expectFrame(decoder, message);
      } else {
        assert.equal(apply(), false);
      }
    }
  });
}
