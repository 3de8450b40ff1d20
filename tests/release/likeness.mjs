// What it means for today's JSON to keep the promise of a release's: it may only have gained.

const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "list" : typeof value);

/**
 * Lists where `today` lacks a field of `old`, or has another value in it. At a path such as
 * `join.scene.objects[].name` that matches `free`, only the type must be the same.
 */
export function* losses(old, today, path, free = /^$/) {
  const type = typeOf(old);
  const told = `${path} was ${JSON.stringify(old)}, and is ${JSON.stringify(today)}`.slice(0, 400);
  if (typeOf(today) !== type) {
    yield told;
  } else if (free.test(path)) {
    return;
  } else if (type === "object" || (type === "list" && old.length === today.length)) {
    for (const [key, value] of Object.entries(old)) {
      yield* losses(value, today[key], type === "list" ? `${path}[]` : `${path}.${key}`, free);
    }
  } else if (old !== today) {
    yield told;
  }
}

/** Lists every path in a value with its type, as in `frame.actors[].x: number`. */
export function* fieldsOf(value, path) {
  const type = typeOf(value);
  yield `${path}: ${type}`;
  if (type === "object" || type === "list") {
    for (const [key, child] of Object.entries(value)) {
      yield* fieldsOf(child, type === "list" ? `${path}[]` : `${path}.${key}`);
    }
  }
}
