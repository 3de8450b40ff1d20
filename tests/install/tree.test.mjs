// What `meson install` gave, now that its clone is gone and it has been moved.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { serve } from "../daemon/fixtures.mjs";
import { ROOT, readProjectJson, scratchPath } from "../daemon/support.mjs";
import { assertServesStudio, INSTALLED, run } from "./support.mjs";

const MOVED = join(INSTALLED, "moved");
const PROGRAM = join(MOVED, "bin/walkon");
const WEB = join(MOVED, "share/walkon/web");
const DOC = join(MOVED, "share/doc/walkon");

test("a moved tree serves the studio and the examples", (t) => assertServesStudio(t, PROGRAM, WEB));

test("it does so through a link on the PATH", (t) => {
  mkdirSync(scratchPath("links"));
  symlinkSync(PROGRAM, scratchPath("links/walkon"));
  return assertServesStudio(t, "walkon", WEB, scratchPath("links"));
});

test("so does a tree with another bindir and datadir, under DESTDIR", (t) =>
  assertServesStudio(
    t,
    join(INSTALLED, "unusual/opt/walkon/lib exec/bin/walkon"),
    join(INSTALLED, "unusual/srv/data/walkon/web"),
  ));

test("the C client's example builds against the moved tree, and runs", async (t) => {
  const description = readdirSync(MOVED, { recursive: true }).find((name) => name.endsWith(".pc"));
  const folder = join(MOVED, dirname(description));
  const env = { ...process.env, PKG_CONFIG_PATH: folder, LD_LIBRARY_PATH: dirname(folder) };
  const flags = run("pkg-config", ["--cflags", "--libs", "walkon-client"], { env });
  const words = flags.match(/(?:\\.|\S)+/g).map((word) => word.replace(/\\(.)/g, "$1"));
  const example = scratchPath("example");
  run("cc", [join(DOC, "protocol/clients/c/example.c"), "-o", example, ...words]);
  const daemon = await serve(t);
  assert.match(run(example, [daemon.url, "yard"], { env }), /^\S+: \w+ at [\d.]+, [\d.]+$/m);
});

function assertLinksHold(manual) {
  const pages = readdirSync(manual, { recursive: true }).filter((name) => name.endsWith(".md"));
  assert.ok(pages.includes("docs/install.md") && pages.includes("protocol/README.md"));
  for (const page of pages) {
    const text = readFileSync(join(manual, page), "utf8").replace(/```.*?```|`.*?`/gs, "");
    for (const [, target] of text.matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(join(manual, dirname(page), target)), `${page} links to ${target}`);
    }
  }
}

test("every link in the installed manual leads to an installed file", () => {
  assertLinksHold(DOC);
  assertLinksHold(join(INSTALLED, "unusual/srv/data/doc/walkon"));
  const cases = readFileSync(join(DOC, "docs/cases.md"), "utf8");
  assert.match(cases, /`\w+` \(`tests\/unit\/[\w/]+\.c`\)/, "it still says where each test is");
  assert.match(run(PROGRAM, ["check", join(DOC, "examples/market.json")]), /market\.json/);
});

test("the licences of the bundled packages come with it", () => {
  const licenses = readFileSync(join(DOC, "web-client-licenses.txt"), "utf8");
  const notices = licenses.split(/^=+\n(?=\S+ \d+\.)/m);
  const { dependencies } = readProjectJson("web-client/package.json");
  for (const [name, version] of Object.entries(dependencies)) {
    if (!version.startsWith("file:")) {
      const notice = notices.find((one) => one.startsWith(`${name} ${version} `));
      assert.match(notice ?? "", /Permission is hereby granted|Mozilla Public License/, name);
    }
  }
});

test("the man page says all that the help does", () => {
  const page = join(MOVED, "share/man/man1/walkon.1");
  const flags = ["-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"];
  const { stdout, stderr } = spawnSync("groff", [...flags, page], { encoding: "utf8" });
  assert.equal(stderr, "");
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();
  const sections = stdout.split(/^ {3}walkon /m).map(squeeze);
  const commands = run(PROGRAM, ["--help"]).match(/(?<=^ {2})\w+/gm);
  assert.ok(commands.includes("serve"));
  for (const command of commands) {
    const [, ...lines] = run(PROGRAM, [command, "--help"]).split("\n");
    const help = lines.filter((line) => !/^Options:|^ {2}-h, --help/.test(line)).join("\n");
    const section = sections.find((one) => one.startsWith(`${command} `));
    assert.ok(section?.includes(squeeze(help)), `${section}\nlacks\n${squeeze(help)}`);
  }
});

test("with neither npm nor its packages, the build says what to do", () => {
  for (const name of [
    "build.mjs",
    "licenses.mjs",
    "packages.mjs",
    "package.json",
    "package-lock.json",
  ]) {
    cpSync(join(ROOT, "web-client", name), scratchPath(`bare/${name}`));
  }
  const options = { encoding: "utf8", env: { PATH: "/nowhere" } };
  const { status, stderr } = spawnSync(process.execPath, [scratchPath("bare/build.mjs")], options);
  assert.equal(status, 1);
  assert.match(stderr, /packages are missing, and npm cannot be run.*-Dweb=false/s);
});
