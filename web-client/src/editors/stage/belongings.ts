// A crowd is three entries of the file: itself, its zone, and the people who start there.
import type { ObjectEntry } from "../../editing/format";
import type { Board } from "./board";
import type { Piece } from "./pieces";

/** The families that start in a zone. */
export function peopleIn(board: Board, zone: string): Piece[] {
  return board.get().pieces.filter(({ kind, path }) => {
    const entry = kind === "actor" ? board.studio.draft.read<ObjectEntry>(path) : undefined;
    return entry?.in === zone && !entry.at && typeof entry.count === "number";
  });
}

/** What goes wherever a crowd does: its zone and its people. */
export function belongingsOf(board: Board, { kind, home }: Piece): Piece[] {
  const zone = board.get().pieces.filter(({ pointer }) => kind === "crowd" && pointer === home);
  return zone.flatMap((piece) => [piece, ...peopleIn(board, piece.name)]);
}
