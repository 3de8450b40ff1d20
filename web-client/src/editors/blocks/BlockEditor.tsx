import { type ReactNode, useEffect, useRef, useState } from "react";
import { type ListItem, SearchList } from "../../controls";
import { type Path, pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import type { Entry } from "../sheets/entry";
import { type Board, BranchView } from "./BlockView";
import { type Branch, endOf, type Gap, gapFor, type Piece, seatsOf } from "./blocks";
import { Commands } from "./commands";
import { type Dragging, useDragging } from "./dragging";
import { pressInTree } from "./keys";
import { useSelected } from "./selection";
import "./blocks.css";

interface BlockEditorProps extends Pick<Board, "formFor" | "running"> {
  label: string;
  entry: Entry<unknown>;
  roots: readonly Branch[];
  /** The root that new blocks go to while none is selected. */
  main: Branch;
  /** What can be put at a path. */
  piecesAt(path: Path): readonly Piece[];
  /** No branch may be empty. */
  needsChildren?: boolean;
  /** Shown above the tree. */
  children?: ReactNode;
}

/** A tree as nested blocks, beside the palette that they come from. */
export function BlockEditor(props: BlockEditorProps): ReactNode {
  const { label, entry, roots, main, piecesAt, formFor, running, children } = props;
  const { bench, session } = useTools();
  const frame = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const [searches, setSearches] = useState(0);

  const seats = seatsOf(roots);
  // Read now, since the effect of an idle render may run only after the author's next click.
  const isOwnDoing = wantsFocus.current;
  const { seat, slot } = useSelected(entry.path, roots, seats, isOwnDoing);
  const target = seat ? gapFor(seat) : endOf(slot ?? main);

  const find = (selector: string) => frame.current?.querySelector<HTMLElement>(selector);
  const select = (path: Path): void => {
    wantsFocus.current = true;
    bench.select([...entry.path, ...path]);
  };
  const commands = new Commands(entry, roots, select, props.needsChildren ?? false);
  useEffect(() => {
    if (isOwnDoing) {
      wantsFocus.current = false;
      find("[role=treeitem][tabindex='0']")?.focus({ preventScroll: true });
      find("[aria-selected=true] > .card")?.scrollIntoView({ block: "nearest" });
    }
  });

  const add = (value: string, gap: Gap): void => {
    const piece = piecesAt(gap.branch).find((each) => each.value === value);
    if (piece?.whyNot) {
      session.complain(piece.whyNot);
    } else if (piece) {
      commands.add(piece, gap);
      setSearches(searches + (find(".pieces input")?.getAttribute("value") ? 1 : 0));
    }
  };
  const dragging = useDragging((cargo, gap) =>
    typeof cargo === "string" ? add(cargo, gap) : commands.move(cargo, gap),
  );
  const board: Board = {
    ...{ entry, seats, commands, formFor, running, dragging, select, piecesAt },
    selected: seat?.block ?? slot,
    entrance: seat?.block ?? slot ?? main,
    openPalette(branch) {
      bench.select([...entry.path, ...branch.path, "-"]);
      find(".pieces input")?.focus();
    },
  };

  return (
    <div className="block-editor" ref={frame}>
      <div className="scroll">
        {children}
        <div
          role="tree"
          className="blocks"
          aria-label={label}
          onKeyDown={(event) => pressInTree({ seat, commands, select, find }, event)}
          onClick={(event) => event.target === event.currentTarget && select([])}
          onDragOver={(event) => dragging.hover(event, endOf(main))}
          onDrop={dragging.drop}
        >
          {roots.map((branch) => (
            <BranchView
              key={pointerOf(branch.path)}
              {...{ board, branch }}
              isOpen={branch === main}
            />
          ))}
        </div>
      </div>
      <Palette {...{ searches, target, dragging }} pieces={piecesAt(target.branch)} onAdd={add} />
    </div>
  );
}

interface PaletteProps {
  pieces: readonly Piece[];
  /** Where a click would put one. */
  target: Gap;
  dragging: Dragging;
  /** The search is cleared whenever this changes. */
  searches: number;
  onAdd(value: string, gap: Gap): void;
}

function Palette({ pieces, target, dragging, searches, onAdd }: PaletteProps): ReactNode {
  return (
    <aside
      className="pieces"
      aria-label="Palette"
      onPointerEnter={() => dragging.mark(target)}
      onPointerLeave={() => dragging.cargo === null && dragging.mark(null)}
    >
      <SearchList
        key={searches}
        label="Blocks"
        items={pieces}
        onChoose={(value) => {
          dragging.mark(null);
          onAdd(value, target);
        }}
        propsFor={({ value, whyNot, tone }: ListItem & Partial<Piece>) => ({
          "data-tone": tone,
          "aria-disabled": whyNot !== undefined,
          draggable: whyNot === undefined,
          ...dragging.handlersFor(value),
        })}
      />
    </aside>
  );
}
