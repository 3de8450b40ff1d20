// Says a condition that will be false in English, as far as its form allows.

const NAME = String.raw`(\w+|'[^']+')`;
const FLAG = new RegExp(String.raw`^${NAME}\.(\w+)$`);
const BOUND = new RegExp(String.raw`^${NAME}\.(\w+) ([<>=]=?) (-?[\d.]+)$`);
/** Only one that is named like `friend_of` or `married_to` reads as what somebody is. */
const RELATION = new RegExp(String.raw`^(\w+_(?:of|to))\(${NAME}, ${NAME}\)$`);
const FALSEHOOD = /^`([^`]+)` is false$/;

const SIGNS: Readonly<Record<string, string>> = {
  "<": "under ",
  "<=": "at most ",
  ">": "over ",
  ">=": "at least ",
};
const VERBS: Readonly<Record<string, string>> = {
  has: "have",
  is: "be",
  can: "be able to",
  knows: "know",
};

const bare = (name = ""): string => name.replace(/^'|'$/g, "");
const spaced = (name = ""): string => name.replaceAll("_", " ");

function stateInWords(key: string): string {
  const [first = "", ...rest] = key.split("_");
  const isVerb = rest.length > 0 && Object.hasOwn(VERBS, first);
  return isVerb ? `${VERBS[first]} ${rest.join(" ")}` : `be ${spaced(key)}`;
}

function literalInWords(literal: string): string {
  const atom = literal.replace(/^not /, "");
  const to = atom === literal ? "to" : "not to";
  const [flag, bound, relation] = [FLAG, BOUND, RELATION].map((form) => form.exec(atom));
  if (flag) {
    return `${bare(flag[1])} ${to} ${stateInWords(flag[2] ?? "")}`;
  }
  if (bound) {
    const sign = SIGNS[bound[3] ?? ""] ?? "";
    return `${bare(bound[1])}’s ${spaced(bound[2])} ${to} be ${sign}${bound[4]}`;
  }
  if (relation) {
    return `${bare(relation[2])} ${to} be ${spaced(relation[1])} ${bare(relation[3])}`;
  }
  return `\`${literal}\``;
}

/** Null for any other of the daemon's reasons. */
export function needInWords(why: string): string | null {
  const clause = FALSEHOOD.exec(why)?.[1];
  // An "or" with an odd number of quotes after it is part of a name.
  const literals = clause?.split(/ or (?=(?:[^']*'[^']*')*[^']*$)/).map(literalInWords);
  return literals ? `Needs ${literals.join(", or ")}, which will not be so.` : null;
}
