// Runs every fenced block of the manual. Those of one page run in order, in one scratch folder.
// docs/testing.md tells how to write one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blocksOf, PAGES } from "./pages.mjs";
import { PROGRAMS } from "./programs.mjs";
import { Reader } from "./reader.mjs";
import { runCommands, runSession } from "./shell.mjs";
import { checkLog, holdConversation } from "./traffic.mjs";
import { checkJson } from "./worlds.mjs";

const RUNNERS = {
  sh: runCommands,
  json: checkJson,
  log: checkLog,
  ...PROGRAMS,
};

/** A block with a file's name is there for a later command to read. */
function keepFile({ page, line, file, text }, reader) {
  const isRead = blocksOf(page).some((block) => block.line > line && block.text.includes(file));
  assert.ok(isRead, `no later example reads ${file}`);
  reader.write(file, text);
}

function runnerOf({ file, language, text }) {
  if (file) {
    return keepFile;
  }
  return text.startsWith("$ ")
    ? runSession
    : text.startsWith("> ")
      ? holdConversation
      : RUNNERS[language];
}

for (const page of PAGES.filter((each) => blocksOf(each).length > 0)) {
  test(page, async (t) => {
    const reader = new Reader(page);
    t.after(() => reader.leave());
    for (const block of blocksOf(page)) {
      await t.test(`${page}:${block.line}`, (t) => {
        const run = runnerOf(block);
        assert.ok(run, `nothing runs a block of the language '${block.language}'`);
        return run(block, reader, t);
      });
    }
  });
}
