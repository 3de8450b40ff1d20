import type { DragEvent, ReactNode } from "react";
import { Icon, MenuButton, Onlookers, Warnings } from "../../controls";
import { type Path, pointerOf } from "../../editing/json";
import type { Entry } from "../sheets/entry";
import {
  type Block,
  type Branch,
  endOf,
  isSameGap,
  type Piece,
  type Seat,
  wordsOf,
} from "./blocks";
import type { Commands } from "./commands";
import type { Dragging } from "./dragging";

/** What every block of one tree needs to know. */
export interface Board {
  entry: Entry<unknown>;
  seats: readonly Seat[];
  commands: Commands;
  /** A block, or a branch whose end is selected. */
  selected?: Block | Branch;
  /** Where the Tab key comes in. */
  entrance: Block | Branch;
  dragging: Dragging;
  /** The pointers of the blocks that run now. */
  running?: ReadonlySet<string>;
  formFor(block: Block): ReactNode;
  piecesAt(path: Path): readonly Piece[];
  select(path: Path): void;
  openPalette(branch: Branch): void;
}

interface BranchProps {
  board: Board;
  branch: Branch;
  /** It invites another block even when it has some. */
  isOpen?: boolean;
}

export function BranchView({ board, branch, isOpen }: BranchProps): ReactNode {
  const { path, label, blocks } = branch;
  const seats = board.seats.filter((seat) => seat.branch === branch);
  const mark = (index: number): ReactNode =>
    isSameGap(board.dragging.marked, { branch: path, index }) && <i className="mark" />;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a tree's groups are no fieldsets
    <div role="group" className="branch" aria-label={label} data-empty={blocks.length === 0}>
      {label && <h3>{label}</h3>}
      {seats.map((seat) => (
        <div key={seat.index} className="seat">
          {mark(seat.index)}
          <BlockView {...{ board, seat }} />
        </div>
      ))}
      <div className="seat">
        {mark(blocks.length)}
        {(isOpen || blocks.length === 0) && (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the tree has the keys
          <div
            role="treeitem"
            className="slot"
            aria-label={label ? `Add to ${label}` : "Add a block"}
            aria-selected={board.selected === branch}
            tabIndex={board.entrance === branch ? 0 : -1}
            data-path={pointerOf([...path, "-"])}
            onClick={() => board.openPalette(branch)}
            onDragOver={(event) => board.dragging.hover(event, endOf(branch))}
          >
            <Icon name="plus" />
            {board.selected === branch ? "Now choose from the palette" : "Add"}
          </div>
        )}
      </div>
    </div>
  );
}

function BlockView({ board, seat }: { board: Board; seat: Seat }): ReactNode {
  const { block, branch, index } = seat;
  const { path, who, title, detail, notes = [], branches } = block;
  const isSelected = board.selected === block;
  const isRunning = board.running?.has(pointerOf(path));
  const place = [...board.entry.path, ...path];
  const before = { branch: branch.path, index };
  const after = { branch: branch.path, index: index + 1 };
  const onDragOverHead = (event: DragEvent): void => {
    const { top, height } = event.currentTarget.getBoundingClientRect();
    const below = branches[0] ? { branch: branches[0].path, index: 0 } : after;
    board.dragging.hover(event, event.clientY < top + height / 2 ? before : below);
  };
  return (
    <div
      role="treeitem"
      className="block"
      aria-label={wordsOf(block)}
      aria-selected={isSelected}
      aria-expanded={branches.length > 0 || undefined}
      aria-current={isRunning || undefined}
      tabIndex={board.entrance === block ? 0 : -1}
      data-path={pointerOf(path)}
      data-tone={block.tone}
      onDragOver={(event) => board.dragging.hover(event, after)}
    >
      <div className="card">
        <div className="head">
          {/* biome-ignore lint/a11y: the tree has the keys, and the item has the role */}
          <div
            className="words"
            draggable
            onClick={() => board.select(isSelected ? [] : path)}
            {...board.dragging.handlersFor(seat)}
            onDragOver={onDragOverHead}
          >
            <p>
              {who && <span className="chip">{who}</span>} <b>{title}</b> <span>{detail}</span>
            </p>
            {!isSelected &&
              notes.map(([word, text]) => (
                <small key={word}>
                  <i>{word}</i> {text}
                </small>
              ))}
          </div>
          {branches.length === 0 && <Onlookers path={place} />}
          {isSelected && <BlockTools {...{ board, seat }} />}
        </div>
        {isSelected && <div className="block-form">{board.formFor(block)}</div>}
        {branches.length === 0 && <Warnings path={place} />}
      </div>
      {branches.map((inner) => (
        <BranchView key={pointerOf(inner.path)} board={board} branch={inner} />
      ))}
    </div>
  );
}

function BlockTools({ board, seat }: { board: Board; seat: Seat }): ReactNode {
  const { commands, piecesAt } = board;
  const wrappers = piecesAt(seat.branch.path).filter(({ wraps, whyNot }) => wraps && !whyNot);
  return (
    <>
      <MenuButton
        label="Wrap it in another block (W)"
        className="wrap"
        items={wrappers.map((piece) => ({ ...piece, run: () => commands.wrap(seat, piece) }))}
      >
        Wrap
      </MenuButton>
      <MenuButton label="Block actions" items={commands.menuFor(seat)} />
    </>
  );
}
