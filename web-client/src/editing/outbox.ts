import type { KeyedOp, Operation } from "walkon-client";
import { keep, recall } from "../common/shelf";
import { randomId } from "../connection/person";
import { type Change, compile, entriesEntered, listsIndexed, pathsOf } from "./changes";
import { applyPatch, overlaps, type Path, pointerOf, valueAt } from "./json";

export interface Request {
  op: KeyedOp;
  fields: { patch?: Operation[] } & Record<string, unknown>;
}

/** An edit that the daemon has yet to confirm. */
export interface Letter {
  key: string;
  /** Fixed from when it is first sent, since the daemon knows a key by its request. */
  request?: Request;
  intent?: {
    changes: readonly Change[];
    /** What it changes must still be there, or it would come back in part. */
    entries: readonly Path[];
    /**
     * Indexes are rebased by the daemon, from the patch as it was meant at `base`. Those that count
     * on unconfirmed edits have no such revision, so their lists must be just as they were.
     */
    guard: { base: number; patch: Operation[] } | { tests: Operation[] };
  };
}

export function letterFor(
  changes: readonly Change[],
  seen: unknown,
  base: number,
  earlier: readonly Letter[],
): Letter {
  const lists = listsIndexed(seen, changes);
  const unsettled = earlier.flatMap(({ intent }) => pathsOf(intent?.changes ?? [])).map(pointerOf);
  const countsOnThem = lists.some((list) => unsettled.some((at) => overlaps(at, pointerOf(list))));
  const tests = lists.map(
    (list): Operation => ({ op: "test", path: pointerOf(list), value: valueAt(seen, list) }),
  );
  const isRebased = lists.length > 0 && !countsOnThem;
  const guard = isRebased ? { base, patch: compile(seen, changes)[0] } : { tests };
  return { key: randomId(), intent: { changes, entries: entriesEntered(seen, changes), guard } };
}

/** Throws if it no longer fits the document. */
export function requestFor({ request, intent }: Letter, document: unknown): Request {
  if (request || !intent) {
    return request as Request;
  }
  const { changes, entries, guard } = intent;
  const gone = entries.find((entry) => valueAt(document, entry) === undefined);
  if (gone) {
    throw new RangeError(`${gone.at(-1)} has been deleted or renamed`);
  }
  const fields =
    "base" in guard ? guard : { patch: [...guard.tests, ...compile(document, changes)[0]] };
  return { op: "edit", fields };
}

/** The document as it will be once the letters that still fit have been taken. */
export function foresee<Root>(document: Root, letters: readonly Letter[]): Root {
  return letters.reduce((root, letter) => {
    try {
      return applyPatch(root, requestFor(letter, root).fields.patch ?? []);
    } catch {
      return root;
    }
  }, document);
}

/** The letters that outlast the page. Several tabs share it, each adding and removing its own. */
export class Outbox {
  private readonly name: string;

  constructor(readonly world: string) {
    this.name = `edits to ${world}`;
  }

  read(): Letter[] {
    return recall("localStorage", this.name, []);
  }

  /** Returns whether they could be kept. */
  update(before: readonly Letter[], now: readonly Letter[]): boolean {
    const own = new Set([...before, ...now].map(({ key }) => key));
    const all = [...this.read().filter(({ key }) => !own.has(key)), ...now];
    return keep("localStorage", this.name, all.length > 0 ? all : null);
  }
}
