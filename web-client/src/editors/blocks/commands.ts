import type { MenuItem } from "../../controls";
import { changesBetween, set } from "../../editing/changes";
import type { Path } from "../../editing/json";
import type { Entry } from "../sheets/entry";
import {
  type Branch,
  type Gap,
  gapBeside,
  gapOver,
  isInside,
  type Piece,
  type Seat,
} from "./blocks";
import { type Operation, operate } from "./surgery";

/** What an author can do to a tree. Each is one edit, and leaves the block concerned selected. */
export class Commands {
  constructor(
    private readonly entry: Entry<unknown>,
    private readonly roots: readonly Branch[],
    private readonly select: (path: Path) => void,
    /** No branch may be empty, so a block that loses its last child goes too. */
    private readonly needsChildren: boolean,
  ) {}

  add(piece: Piece, gap: Gap): void {
    this.perform({ gap, node: piece.make() }, piece);
  }

  wrap({ block }: Seat, piece: Piece): void {
    this.perform({ at: block.path, leaves: [piece.make([block.node])] }, piece);
  }

  move(seat: Seat, gap: Gap | undefined): void {
    if (gap) {
      this.perform({ at: this.vacated(seat, gap).block.path, gap, node: seat.block.node });
    }
  }

  nudge(seat: Seat, isDown: boolean, skips = false): void {
    this.move(seat, (skips && gapOver(seat, isDown)) || gapBeside(this.roots, seat, isDown));
  }

  duplicate({ block, branch, index }: Seat): void {
    this.perform({ gap: { branch: branch.path, index: index + 1 }, node: block.node });
  }

  unwrap({ block }: Seat): void {
    const leaves = block.branches.flatMap(({ blocks }) => blocks.map(({ node }) => node));
    this.perform({ at: block.path, leaves });
  }

  canDiscard(seat: Seat): boolean {
    return !this.needsChildren || this.vacated(seat).branch.blocks.length > 1;
  }

  discard(seat: Seat): void {
    const { block, branch, index, parent } = this.vacated(seat);
    this.perform({ at: block.path });
    const neighbour = branch.blocks.length > 1 ? branch.blocks[Math.max(index - 1, 0)] : null;
    this.select((neighbour ?? parent?.block)?.path ?? [...branch.path, "-"]);
  }

  menuFor(seat: Seat): MenuItem[] {
    const nudging = (label: string, isDown: boolean): MenuItem => ({
      label,
      icon: isDown ? "down" : "up",
      hint: isDown ? "Alt+↓" : "Alt+↑",
      disabled: !gapBeside(this.roots, seat, isDown),
      run: () => this.nudge(seat, isDown),
    });
    const disabled = seat.block.branches.length === 0;
    return [
      nudging("Move up", false),
      nudging("Move down", true),
      { label: "Duplicate", icon: "copy", hint: "D", run: () => this.duplicate(seat) },
      { label: "Unwrap", icon: "leave", hint: "U", disabled, run: () => this.unwrap(seat) },
      {
        label: "Delete",
        icon: "trash",
        isGrave: true,
        disabled: !this.canDiscard(seat),
        run: () => this.discard(seat),
      },
    ];
  }

  private vacated(seat: Seat, gap?: Gap): Seat {
    const { parent, branch } = seat;
    const isEmptied = this.needsChildren && parent && branch.blocks.length === 1;
    return isEmptied && (!gap || !isInside(gap, parent.block)) ? this.vacated(parent, gap) : seat;
  }

  private perform(operation: Operation, piece?: Piece): void {
    const { path, value } = this.entry;
    const { result, landing } = operate(value, operation);
    const roles = Object.entries(piece?.roles ?? {});
    void this.entry.edit(
      ...roles.map(([name, type]) => set([...path, "roles", name], type)),
      ...changesBetween(value, result, path),
    );
    if (landing) {
      this.select(landing);
    }
  }
}
