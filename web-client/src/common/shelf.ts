export type Shelf = "sessionStorage" | "localStorage";

/** Two daemons may stand behind one proxy. */
function entryFor(name: string): string {
  return `walkon ${name} ${new URL(".", location.href).pathname}`;
}

export function recall<Value>(shelf: Shelf, name: string, otherwise: Value): Value {
  try {
    return JSON.parse(window[shelf].getItem(entryFor(name)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Null forgets. Returns false where the browser denies storage, or has no more. */
export function keep(shelf: Shelf, name: string, value: unknown): boolean {
  try {
    if (value === null) {
      window[shelf].removeItem(entryFor(name));
    } else {
      window[shelf].setItem(entryFor(name), JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}
