import { type PointerEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { Supply } from "walkon-client";
import type { Point } from "../common/geometry";
import { isDrag, type Pixel } from "../common/pointer";
import { inWords } from "../common/words";
import type { World } from "../connection/world";
import { useStudio } from "../studio/context";
import { createShape } from "../things/models";
import type { Hand } from "./hand";
import { thumbnailOf } from "./thumbnail";

interface Props {
  world: World;
  hand: Hand;
}

/** The things that can be dragged into the world. */
export function Palette({ world, hand }: Props): ReactNode {
  return world.supplies.map(([name, supply]) => (
    <Item key={name} world={world} hand={hand} name={name} supply={supply} />
  ));
}

function Item({ world, hand, name, supply }: Props & { name: string; supply: Supply }): ReactNode {
  const { session, view } = useStudio();
  const [ghost, setGhost] = useState<{ left: number; top: number } | null>(null);
  const press = useRef<Pixel | null>(null);
  const wasDragged = useRef(false);
  const title = supply.title ?? inWords(name);
  const picture = useMemo(() => {
    const look = { ...world.scene.types[supply.type]?.look, ...supply.look };
    return thumbnailOf(createShape({ name, type: supply.type, look }));
  }, [world, name, supply]);

  const add = (at: Point): void => session.sendNow("add", { thing: name, at });
  const start = (event: PointerEvent): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = event.nativeEvent;
    wasDragged.current = false;
  };
  const move = (event: PointerEvent): void => {
    wasDragged.current ||= press.current !== null && isDrag(press.current, event);
    if (press.current && wasDragged.current) {
      hand.hover(event);
      setGhost({ left: event.clientX, top: event.clientY });
    }
  };
  const end = (): void => {
    press.current = null;
    hand.hover(null);
    setGhost(null);
  };
  const drop = (event: PointerEvent): void => {
    const at = press.current && hand.hover(event);
    end();
    if (at) {
      add(at);
    }
  };
  // For those who cannot drag.
  const aim = (): void => {
    if (!wasDragged.current) {
      view.set({ aim: { prompt: `Click the ground to put this there: ${title}.`, use: add } });
    }
    wasDragged.current = false;
  };
  return (
    <button
      type="button"
      className="supply"
      title="Drag it into the world"
      onPointerDown={start}
      onPointerMove={move}
      onPointerUp={drop}
      onPointerCancel={end}
      onClick={aim}
    >
      <img src={picture} alt="" draggable={false} />
      {title}
      {ghost && <img className="ghost" src={picture} alt="" style={ghost} />}
    </button>
  );
}
