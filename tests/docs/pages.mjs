// The manual's pages, taken apart into fenced blocks, headings and links.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../daemon/support.mjs";

const FENCE = /^( *)```(.*)\n([\s\S]*?)^ *```$/gm;
const CODE_SPAN = /`[^`\n]*`/g;
const LINK = /\[((?:`[^`\n]*`|[^\][`])*)\]\(([^)\s]+)\)/g;

export const read = (path) => readFileSync(join(ROOT, path), "utf8");
export const exists = (path) => existsSync(join(ROOT, path));

export const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules")
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : path;
    });

export const PAGES = ["README.md", ...filesIn("docs"), ...filesIn("protocol")].filter((path) =>
  path.endsWith(".md"),
);

function linksIn(page, text) {
  return Array.from(text.replace(FENCE, "").matchAll(LINK))
    .filter(([, , address]) => !/^https?:/.test(address))
    .map(([, label, address]) => {
      const [path, anchor] = address.split("#");
      return { page, label, anchor, target: path ? join(dirname(page), path) : page };
    });
}

/** The links that stay inside the project. A `target` is a path from its root. */
export const linksOf = (page) => linksIn(page, read(page));

/** The words after a fence are its `language` and `file`. `links` are those above it. */
export function blocksOf(page) {
  const whole = read(page);
  return Array.from(whole.matchAll(FENCE), ({ 1: indent, 2: words, 3: text, index }) => {
    const [language, file] = words.trim().split(/\s+/);
    const above = whole.slice(0, index);
    return {
      page,
      line: above.split("\n").length,
      language,
      file,
      text: text.replaceAll(new RegExp(`^${indent}`, "gm"), ""),
      links: linksIn(page, above),
    };
  });
}

/** As GitHub makes them from headings. */
export const anchorsOf = (page) =>
  Array.from(
    read(page)
      .replace(FENCE, "")
      .matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
  );

/** All that a page sets as code in its running text and tables. */
export const codeSpansOf = (page) =>
  (read(page).replace(FENCE, "").match(CODE_SPAN) ?? []).map((span) => span.slice(1, -1));

/** Whether a file has a test of this name. One in C may be given as `suite/name` too. */
export function hasTest(file, name) {
  const names = read(file).matchAll(
    /\bTest\(\s*(\w+),\s*(\w+)|\b(?:test|it|describe)\(\s*(["'`])((?:\\.|(?!\3).)*)\3/g,
  );
  return Array.from(names).some(([, suite, inC, , inJavaScript]) =>
    [inC, `${suite}/${inC}`, inJavaScript?.replaceAll("\\", "")].includes(name),
  );
}
