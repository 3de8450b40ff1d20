// Runs the manual's commands, and compares what they print with what a page shows.
import assert from "node:assert/strict";
import { EXCUSED } from "./excused.mjs";
import { runGodotDemo } from "./godot.mjs";
import { patternOf } from "./likeness.mjs";
import { supplyProps } from "./props.mjs";

/** These stay inside the reader's folder. Any other program needs a rule here, or an excuse. */
const HARMLESS =
  /^((build\/)?walkon|cat|cc|cp|echo|grep|head|jq|mkdir|node|sed|tail|\.\/example)( |$)/;

const wordsOf = async (line, reader) =>
  (await reader.must(`printf '%s\\n' ${line}`)).split("\n").filter(Boolean);

async function startServer(command, line, reader) {
  const { url } = await reader.start(command, await wordsOf(line, reader));
  return { status: 0, output: `listening on ${url}\n` };
}

async function execute(written, reader) {
  if (written.startsWith("nats-server ")) {
    await reader.startNats((await wordsOf(written, reader)).slice(1));
    return { status: 0, output: "" };
  }
  const command = await reader.localize(written);
  assert.doesNotMatch(command, /[\s=>]\/\w|\.\.\//, "an example must keep to its own folder");
  const server = /^(?:(?:build\/)?walkon (serve|relay)|\.\/dev run)\b(.*)/s.exec(command);
  if (server) {
    return startServer(server[1] ?? "serve", server[2], reader);
  }
  if (command.startsWith("godot3 ")) {
    return runGodotDemo((await wordsOf(command, reader)).slice(1), reader);
  }
  for (const stage of command.replace(/'[^']*'/g, "").split(/[|;&]/)) {
    assert.match(stage.trim(), HARMLESS, `nothing runs '${written}'; see tests/docs/excused.mjs`);
  }
  return reader.bash(command);
}

/** Without a `shown` output the command has to succeed. With one, it may show a refusal. */
async function run(line, shown, reader, t) {
  const commands = line
    .replace(/\s+# .*|\\\n/gm, "")
    .replace(/ &$/, "")
    .split(" && ");
  let printed = "";
  for (const command of commands) {
    const excuse = EXCUSED.find(({ pattern }) => pattern.test(command));
    if (excuse) {
      t.diagnostic(`'${command}' is not run as written: ${excuse.reason}`);
      await excuse.check(command, reader);
    } else if (await supplyProps(command, reader, t)) {
      const { status, output } = await execute(command, reader);
      const allowed = shown ? [0, 1, 3, 4] : [0];
      assert.ok(allowed.includes(status), `'${command}' ended with ${status}:\n${output}`);
      printed += output;
    } else {
      return false;
    }
  }
  assert.ok(!shown || patternOf(shown).test(printed), `'${line}' printed:\n${printed}`);
  return true;
}

/** Each step is a command and what it shows. They end at one whose input is not at hand. */
async function runSteps(steps, reader, t) {
  for (const [line, shown] of steps) {
    if (!(await run(line, shown?.trim(), reader, t))) {
      return;
    }
  }
}

/** A line that ends in `|` or `\` goes on in the next. */
const COMMAND = String.raw`((?:.*[|\\]\n)*.+)\n`;

/** A block of commands alone. */
export function runCommands({ text }, reader, t) {
  const steps = Array.from(text.matchAll(new RegExp(`^(?!#)${COMMAND}`, "gm")), ([, line]) => [
    line,
  ]);
  return runSteps(steps, reader, t);
}

/** A block in which each command follows a `$`, and the other lines are its output. */
export function runSession({ text }, reader, t) {
  const steps = text
    .split(/^\$ /m)
    .slice(1)
    .map((step) => new RegExp(`^${COMMAND}([^]*)`).exec(step).slice(1));
  return runSteps(steps, reader, t);
}
