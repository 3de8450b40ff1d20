// Names are any text, so a leaf or a condition has some of them in quotes.

const KEYWORDS = ["and", "or", "not", "true", "false"];

/** A name as a line has it: plain, or in single quotes. */
export const NAME = String.raw`(?:'(?:[^']|'')*'|[\p{L}_][\p{L}\p{N}_]*(?:-[\p{L}\p{N}_]+)*)`;

export function quoted(name: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.includes(name);
  return isPlain ? name : `'${name.replaceAll("'", "''").replaceAll("\\", "\\\\")}'`;
}

export function unquoted(text: string): string {
  const [, quote, inside] = /^(['"])(.*)\1$/s.exec(text) ?? [];
  return quote
    ? inside.replace(new RegExp(String.raw`\\([\\'"])|${quote}(${quote})`, "g"), "$1$2")
    : text;
}
