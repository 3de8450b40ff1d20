// Compares what a page shows with the real thing. In both text and JSON, `…` stands for anything.

/** These depend on when a request is made. */
const TIMES = ["tick", "time", "epoch"];

/** White space does not count, so that a page may lay out JSON as it likes. */
export function patternOf(shown) {
  const escaped = (word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const literal = (piece) =>
    piece
      .split(/\s+|(?<=\{)|(?=\})/)
      .map(escaped)
      .join("\\s*");
  const pieces = shown.trim().split(/\s*…\s*/);
  return new RegExp(`^\\s*${pieces.map(literal).join("[^]*?")}\\s*$`);
}

/** Parses JSON in which `…` stands for members or elements that are left out. */
export const parseAbridged = (text) =>
  JSON.parse(text.replace(/("(?:\\.|[^"\\])*")|,\s*…|…\s*,?/g, (_, string) => string ?? ""));

/** Whether `real` has all that `shown` has. */
export function isLike(shown, real) {
  if (typeof shown === "string") {
    return typeof real === "string" && patternOf(shown).test(real);
  }
  if (typeof shown !== "object" || !shown || !real) {
    return shown === real;
  }
  if (Array.isArray(shown) && shown[0]?.constructor === Object) {
    return shown.every((one) => real.some((each) => isLike(one, each)));
  }
  return Object.entries(shown).every(([key, value]) =>
    TIMES.includes(key) && typeof value === "number"
      ? typeof real[key] === "number"
      : isLike(value, real[key]),
  );
}
