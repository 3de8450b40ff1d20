import { type DragEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { SearchList } from "../../controls";
import { type Path, pointerOf } from "../../editing/json";
import { useTools } from "../../studio/context";
import type { Entry } from "../sheets/entry";
import { type Board, BranchView } from "./BlockView";
import {
  type Branch,
  canMove,
  endOf,
  type Gap,
  gapFor,
  isSameGap,
  type Piece,
  type Seat,
  seatsOf,
} from "./blocks";
import { Commands } from "./commands";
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
  const [dragged, setDragged] = useState<Seat | string | null>(null);
  const [marked, setMarked] = useState<Gap | null>(null);
  // The palette is made anew to clear its search.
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
    setMarked(null);
    if (piece?.whyNot) {
      session.complain(piece.whyNot);
    } else if (piece) {
      commands.add(piece, gap);
      setSearches(searches + (find(".pieces input")?.getAttribute("value") ? 1 : 0));
    }
  };
  const endDrag = (): void => {
    setDragged(null);
    setMarked(null);
  };
  const board: Board = {
    ...{ entry, seats, commands, formFor, running, marked, select, piecesAt },
    selected: seat?.block ?? slot,
    entrance: seat?.block ?? slot ?? main,
    openPalette(branch) {
      bench.select([...entry.path, ...branch.path, "-"]);
      find(".pieces input")?.focus();
    },
    drag: (each) => (each ? setDragged(each) : endDrag()),
    hover(gap) {
      const fits = typeof dragged === "string" || (dragged !== null && canMove(dragged, gap));
      setMarked((old) => (fits ? (isSameGap(old, gap) ? old : gap) : null));
      return fits;
    },
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    if (marked && dragged) {
      typeof dragged === "string" ? add(dragged, marked) : commands.move(dragged, marked);
    }
    endDrag();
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
          onDragOver={(event) => board.hover(endOf(main)) && event.preventDefault()}
          onDrop={drop}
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
      <aside
        className="pieces"
        aria-label="Palette"
        onPointerEnter={() => setMarked(target)}
        onPointerLeave={() => dragged === null && setMarked(null)}
      >
        <SearchList
          key={searches}
          label="Blocks"
          items={piecesAt(target.branch)}
          onChoose={(value) => add(value, target)}
          propsFor={(piece) => draggable(piece, setDragged, endDrag)}
        />
      </aside>
    </div>
  );
}

function draggable(
  { value, whyNot, tone }: Partial<Piece> & { value: string },
  onStart: (value: string) => void,
  onDragEnd: () => void,
) {
  return {
    "data-tone": tone,
    "aria-disabled": whyNot !== undefined,
    draggable: whyNot === undefined,
    onDragStart({ dataTransfer }: DragEvent): void {
      dataTransfer.setData("application/x-block", value);
      onStart(value);
    },
    onDragEnd,
  };
}
