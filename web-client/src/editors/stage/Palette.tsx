import { type PointerEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { Point } from "../../common/geometry";
import { isDrag, type Pixel } from "../../common/pointer";
import { inWords } from "../../common/words";
import { SearchBar } from "../../controls";
import { rove } from "../../controls/roving";
import { search } from "../../controls/search";
import { lookOfType } from "../../editing/looks";
import { tidy } from "../../editing/rounding";
import { lookWord } from "../../set/looks";
import { pictureOf, portraitOf } from "../sheets/portrait";
import { useBoard, useBoardState } from "./board";
import { makeObject } from "./making";
import { snapped } from "./plan/snapping";

const MOST_SHOWN = 60;

/** Every type of actor and thing, to be put on the stage. */
export function Palette(): ReactNode {
  const board = useBoard();
  const catalogue = useBoardState("catalogue");
  const [query, setQuery] = useState("");
  const types = ["actor", "thing"].flatMap((kind) =>
    [...catalogue.types]
      .filter(([type]) => type !== "any" && catalogue.kindOf(type) === kind)
      .map(([value, { about = "" }]) => ({
        value,
        label: inWords(value),
        hint: `${kind} ${lookWord(lookOfType(catalogue, value), "model") ?? ""} ${about}`,
      })),
  );
  const found = search(types, query);
  return (
    <section className="stock" aria-label="Palette">
      <SearchBar
        label="Search actors and things"
        placeholder="Actors and things to drag in"
        query={query}
        onChange={setQuery}
        onEnter={() => found[0] && makeObject(board, found[0].value)}
      />
      <ul onKeyDown={(event) => rove(event, "button", "row") ?? rove(event, "button", "column")}>
        {found.slice(0, MOST_SHOWN).map(({ value }, index) => (
          <li key={value}>
            <Ware type={value} tabIndex={index === 0 ? 0 : -1} />
          </li>
        ))}
      </ul>
      {found.length === 0 && <small>Nothing matches. New types are made in Characters.</small>}
      {found.length > MOST_SHOWN && <small>Search to find {found.length - MOST_SHOWN} more.</small>}
    </section>
  );
}

/** Dragged, it goes where it is dropped, on the plan or in the 3D view; pressed, in the middle. */
function Ware({ type, tabIndex }: { type: string; tabIndex: number }): ReactNode {
  const board = useBoard();
  const about = useBoardState("catalogue").types.get(type)?.about;
  const [ghost, setGhost] = useState<{ left: number; top: number } | null>(null);
  const press = useRef<Pixel | null>(null);
  const wasDragged = useRef(false);

  const landingOf = (event: PointerEvent | null): Point | null => {
    const inView = board.studio.view.get().vantage?.hover(event);
    const isOnPlan =
      event && document.elementFromPoint(event.clientX, event.clientY)?.closest(".drawing");
    const cursor = isOnPlan ? snapped(board, board.metresAt(event), event) : null;
    board.set({ cursor });
    return cursor ?? (inView ? tidy(inView, 1) : null);
  };
  const start = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = event.button === 0 ? event.nativeEvent : null;
    wasDragged.current = false;
  };
  const move = (event: PointerEvent): void => {
    if (press.current && (wasDragged.current || isDrag(press.current, event))) {
      wasDragged.current = true;
      landingOf(event);
      setGhost({ left: event.clientX, top: event.clientY });
    }
  };
  const end = (): void => {
    press.current = null;
    landingOf(null);
    setGhost(null);
  };
  const drop = (event: PointerEvent): void => {
    const at = press.current && wasDragged.current && landingOf(event);
    if (at) {
      makeObject(board, type, at);
    }
    end();
  };
  const picture = usePicture(type);
  return (
    <button
      type="button"
      title={about ? `${inWords(type)}: ${about}` : inWords(type)}
      tabIndex={tabIndex}
      onPointerDown={start}
      onPointerMove={move}
      onPointerUp={drop}
      onPointerCancel={end}
      onClick={({ detail }) => (detail > 0 && wasDragged.current) || makeObject(board, type)}
    >
      {picture}
      <span>{inWords(type)}</span>
      {ghost && (
        <div className="dragged" style={ghost}>
          {picture}
        </div>
      )}
    </button>
  );
}

function usePicture(type: string): ReactNode {
  const catalogue = useBoardState("catalogue");
  const paint = catalogue.kindOf(type) === "actor" ? portraitOf : pictureOf;
  // As text, so that an edit to another type paints nothing again.
  const look = JSON.stringify(lookOfType(catalogue, type));
  const isPerson = paint === portraitOf && lookOfType(catalogue, type).model !== "dog";
  const source = useMemo(() => paint(type, JSON.parse(look)), [paint, type, look]);
  return <img className={isPerson ? "bust" : undefined} src={source} alt="" draggable={false} />;
}
