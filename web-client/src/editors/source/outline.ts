// Between places in a world's text and paths in its JSON. The text may have comments, and be half typed.
import { type Path, pointerOf } from "../../editing/json";

const TOKENS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|[{}[\]:,]|[^\s{}[\]:,"/]+/g;

interface Token {
  text: string;
  from: number;
  to: number;
}

export interface Place {
  /** Of the value that goes here; or, where a key does, of the record. */
  path: Path;
  isKey: boolean;
}

/** Each token, with the place that it fills and the place of whatever follows it. */
function* walk(text: string): Generator<Token & { place: Place; next: Place }> {
  const path: (string | number)[] = [];
  let isKey = false;
  const here = (): Place => ({ path: isKey ? path.slice(0, -1) : [...path], isKey });
  let place = here();
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const last = path.at(-1);
    if (token === "{" || token === "[") {
      isKey = token === "{";
      path.push(isKey ? "" : 0);
    } else if (token === "}" || token === "]") {
      isKey = false;
      path.pop();
    } else if (token === "," && typeof last === "number") {
      path[path.length - 1] = last + 1;
    } else if (token === "," || token === ":") {
      isKey = token === "," && last !== undefined;
    } else if (isKey && token.startsWith('"')) {
      path[path.length - 1] = unquote(token);
    }
    const next = here();
    yield { text: token, from: index, to: index + token.length, place, next };
    place = next;
  }
}

function unquote(token: string): string {
  try {
    return JSON.parse(token);
  } catch {
    return token.slice(1);
  }
}

/** With the word, string or comment that the offset is in, if any. */
export function placeAt(text: string, offset: number): Place & { token?: Token } {
  let place: Place = { path: [], isKey: false };
  for (const token of walk(text)) {
    if (token.from >= offset) {
      break;
    }
    if (token.to >= offset && !"{}[]:,".includes(token.text)) {
      return { ...token.place, token };
    }
    place = token.next;
  }
  return place;
}

/** The path of the value at an offset, or of the one that the key there names. */
export function pathAt(text: string, offset: number): Path {
  const { path, isKey, token } = placeAt(text, offset);
  return isKey && token?.text.startsWith('"') ? [...path, unquote(token.text)] : path;
}

/** By pointer, each value's first token; but the key of one that is a record or a list. */
export function outlineOf(text: string): Map<string, Token> {
  const found = new Map<string, Token>();
  for (const token of walk(text)) {
    const { path, isKey } = token.place;
    if (!/^[{}[\]:,/]/.test(token.text)) {
      found.set(pointerOf(isKey ? [...path, unquote(token.text)] : path), token);
    } else if ("{[".includes(token.text) && !found.has(pointerOf(path))) {
      found.set(pointerOf(path), token);
    }
  }
  return found;
}

/** Failing the place itself, the nearest that holds it. */
export function locate(
  outline: ReadonlyMap<string, Token>,
  pointer: string,
): Pick<Token, "from" | "to"> {
  const parent = pointer.slice(0, Math.max(pointer.lastIndexOf("/"), 0));
  return outline.get(pointer) ?? (pointer === "" ? { from: 0, to: 0 } : locate(outline, parent));
}
