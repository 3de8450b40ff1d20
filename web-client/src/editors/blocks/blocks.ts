// A tree of the world file, seen as nested blocks. Paths start at the entry that has the tree.
import { isWithin, type Path, pointerOf, valueAt } from "../../editing/json";

export interface Block {
  path: Path;
  /** As the file has it. */
  node: unknown;
  kind: string;
  tone: "action" | "order" | "together" | "guard" | "call";
  who?: string;
  title: string;
  detail?: string;
  /** Lines under the title, each with a word before it. */
  notes?: readonly (readonly [string, string])[];
  branches: readonly Branch[];
}

/** A list of blocks, which the file may write as its one item, or leave out. */
export interface Branch {
  path: Path;
  label?: string;
  blocks: readonly Block[];
}

/** A place between blocks. */
export interface Gap {
  branch: Path;
  index: number;
}

/** What a palette offers. */
export interface Piece {
  value: string;
  label: string;
  hint: string;
  group: string;
  tone?: Block["tone"];
  whyNot?: string;
  /** With children, for one that holds others. */
  make(children?: readonly unknown[]): unknown;
  wraps?: boolean;
  /** Roles, by name, that the entry must gain for it. */
  roles?: Readonly<Record<string, string>>;
}

export function readBranch(
  entry: unknown,
  path: Path,
  readBlock: (entry: unknown, path: Path) => Block,
  label?: string,
): Branch {
  const list = valueAt(entry, path);
  const lone = list === undefined ? [] : [path];
  const paths = Array.isArray(list) ? list.map((_, index) => [...path, index]) : lone;
  return { path, label, blocks: paths.map((each) => readBlock(entry, each)) };
}

/** A block, and where it stands. */
export interface Seat {
  block: Block;
  branch: Branch;
  index: number;
  parent?: Seat;
}

/** From the top of the page down. */
export function seatsOf(branches: readonly Branch[], parent?: Seat): Seat[] {
  return branches.flatMap((branch) =>
    branch.blocks.flatMap((block, index) => {
      const seat = { block, branch, index, parent };
      return [seat, ...seatsOf(block.branches, seat)];
    }),
  );
}

/** The innermost block that a pointer leads into. */
export function seatAt(seats: readonly Seat[], pointer: string): Seat | undefined {
  return seats.findLast(({ block }) => isWithin(pointer, pointerOf(block.path)));
}

export function endOf({ path, blocks }: Branch): Gap {
  return { branch: path, index: blocks.length };
}

export function isSameGap(a: Gap | null, b: Gap): boolean {
  return a?.index === b.index && pointerOf(a.branch) === pointerOf(b.branch);
}

function gapsOf(branches: readonly Branch[], closed: Block): Gap[] {
  return branches.flatMap((branch) => [
    ...branch.blocks.flatMap((block, index) => [
      { branch: branch.path, index },
      ...(block === closed ? [] : gapsOf(block.branches, closed)),
    ]),
    endOf(branch),
  ]);
}

/** The next place up or down the page, which may be in another block or out of this one. */
export function gapBeside(roots: readonly Branch[], seat: Seat, isDown: boolean): Gap | undefined {
  const gaps = gapsOf(roots, seat.block);
  const own = gaps.findIndex((gap) =>
    isSameGap(gap, { branch: seat.branch.path, index: seat.index }),
  );
  return gaps[isDown ? own + 2 : own - 1];
}

/** The place beyond its neighbour. */
export function gapOver({ branch, index }: Seat, isDown: boolean): Gap | undefined {
  const next = isDown ? index + 2 : index - 1;
  return next >= 0 && next <= branch.blocks.length
    ? { branch: branch.path, index: next }
    : undefined;
}

export function wordsOf({ who, title, detail }: Block): string {
  return [who && `${who}:`, title, detail].filter(Boolean).join(" ");
}

/** Into a block that holds others, and after one that does not. */
export function gapFor({ block, branch, index }: Seat): Gap {
  const inner = block.branches.find(({ path }) => path.at(-1) !== "before");
  return inner ? endOf(inner) : { branch: branch.path, index: index + 1 };
}

/** Not into itself, nor to where it is. */
export function canMove({ block, branch, index }: Seat, gap: Gap): boolean {
  return pointerOf(gap.branch) === pointerOf(branch.path)
    ? gap.index !== index && gap.index !== index + 1
    : !isInside(gap, block);
}

export function isInside(gap: Gap, block: Block): boolean {
  const branch = pointerOf(gap.branch);
  // A lone block has the path of its own branch.
  return block.branches.some(({ path }) => isWithin(branch, pointerOf(path)));
}
