// Gathers the licences of the npm packages that a bundle includes.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEADING_NOTICE = /^\/\*.*?copyright.*?\*\//is;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, main } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  // A package with no such file has its notice at the head of its code.
  const texts = files.length > 0 ? files.map(read) : LEADING_NOTICE.exec(read(main));
  if (!texts) {
    throw new Error(`${name} is bundled, but has no licence to pass on`);
  }
  const heading = `${name} ${version} (${license}), with its source in the npm package of that name`;
  return [`${"=".repeat(100)}\n${heading}`, ...texts].join("\n\n");
}

/** Takes the paths of a bundle's sources. */
export function licensesOf(sources) {
  const folders = new Set(sources.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = [...folders].sort().map(noticeOf);
  return `Walkon's web client includes these packages.\n\n${notices.join("\n\n")}\n`;
}
