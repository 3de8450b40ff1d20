import { keep, recall } from "../common/shelf";

/** `crypto.randomUUID` is missing from pages that are served without TLS. */
export function randomId(): string {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/** Whoever uses this browser. Their undo goes by `author`, and colleagues see their `name`. */
export interface Person {
  author: string;
  name?: string;
}

export function recallPerson(): Person {
  return keepPerson(recall("localStorage", "person", { author: randomId() }));
}

export function keepPerson(person: Person): Person {
  keep("localStorage", "person", person);
  return person;
}
