import type { Revision } from "walkon-client";
import { entryAround } from "../editing/changes";
import { pathOf, pointerOf } from "../editing/json";
import { placeInWords } from "../editing/wording";

const PLACES_NAMED = 2;
const VERBS = { add: "Added", remove: "Deleted", replace: "Changed", move: "Moved", test: "Kept" };

/** What a revision did, in one line. */
export function summarize({ kind, of, patch }: Revision): string {
  const pointers = patch.map(({ path }) => path);
  const entries = [...new Set(pointers.map((pointer) => pointerOf(entryAround(pathOf(pointer)))))];
  const places = (pointers.length === 1 ? pointers : entries).map(placeInWords);
  const rest = places.length - PLACES_NAMED;
  const what = places.slice(0, PLACES_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
  const [from, to] = ["remove", "add"].map((op) => patch.find((each) => each.op === op)?.path);
  if (kind === "restore") {
    return `Restored revision ${of}`;
  }
  if (kind === "replace_ground") {
    return "Replaced the ground with a map";
  }
  if (patch.length === 0) {
    return "Changed only comments or layout";
  }
  if (kind === "undo" || kind === "redo") {
    return `${kind === "undo" ? "Undid" : "Redid"} a change to ${what}`;
  }
  if (kind === "rename" && from && to) {
    return `Renamed ${placeInWords(from)} to ${pathOf(to).at(-1)}`;
  }
  const isUniform = patch.every(({ op, path }) => op === patch[0].op && entries.includes(path));
  return `${VERBS[isUniform ? patch[0].op : "replace"]} ${what}`;
}
