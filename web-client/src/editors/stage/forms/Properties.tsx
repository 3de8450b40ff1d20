import "./forms.css";
import type { ReactNode } from "react";
import { inWords } from "../../../common/words";
import { Button, MenuButton, Scroll, Spacer, Toolbar, Warnings } from "../../../controls";
import { pathOf } from "../../../editing/json";
import { lookWord } from "../../../set/looks";
import { useSelection, useWorld } from "../../../studio/hooks";
import { useBoard, useBoardState, useSelected } from "../board";
import { duplicate } from "../clippings";
import { discard } from "../deleting";
import { menuFor } from "../menu";
import type { Piece } from "../pieces";
import { isPen } from "../plan/drawing";
import { CrowdForm } from "./CrowdForm";
import { useLook } from "./fields";
import { ExtraForm, ObjectForm } from "./ObjectForm";
import { PenForm } from "./PenForm";
import { ManyForm, ObstacleForm, ZoneForm } from "./ShapeForms";
import { WorldForm } from "./WorldForm";

const FORMS = {
  actor: ObjectForm,
  thing: ObjectForm,
  building: ObstacleForm,
  wall: ObstacleForm,
  zone: ZoneForm,
  crowd: CrowdForm,
};

/** Of what is selected, or else of the world. */
export function Properties(): ReactNode {
  const selected = useSelected();
  const [section, name] = pathOf(useSelection().at(-1) ?? "");
  const world = useWorld();
  const tool = useBoardState("tool");
  if (isPen(tool)) {
    return (
      <Titled title={`New ${tool}`}>
        <PenForm pen={tool} />
      </Titled>
    );
  }
  if (selected.length === 0) {
    const isObject = section === "objects" || section === "crowds";
    const extra = isObject ? world.objectNamed(name) : undefined;
    return (
      <Titled title={extra?.name ?? "World"}>
        {extra ? <ExtraForm object={extra} /> : <WorldForm />}
      </Titled>
    );
  }
  const [piece] = selected;
  const Form = FORMS[piece.kind];
  return (
    <>
      <Heading pieces={selected} />
      {selected.length > 1 ? (
        <Scroll>
          <ManyForm pieces={selected} />
        </Scroll>
      ) : (
        <Scroll key={piece.path[0]}>
          <div className="warnings">
            <Warnings path={piece.path} />
          </div>
          <Form piece={piece} />
        </Scroll>
      )}
    </>
  );
}

function Titled({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <>
      <header className="tool-row">
        <h2>{title}</h2>
      </header>
      <Scroll key={title}>{children}</Scroll>
    </>
  );
}

function Heading({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  const board = useBoard();
  const [{ kind, path }] = pieces;
  const [look] = useLook(path);
  const noun = inWords((path[0] === "ground" && lookWord(look, "model")) || kind);
  return (
    <Toolbar label="Selection">
      <Button
        icon="back"
        hint="Back to the world"
        shortcut="Esc"
        onClick={() => board.select([])}
      />
      <h2>{pieces.length > 1 ? `${pieces.length} selected` : noun}</h2>
      <Spacer />
      <Button icon="copy" hint="Duplicate" shortcut="Ctrl+D" onClick={() => duplicate(board)} />
      <Button icon="trash" hint="Delete" shortcut="Delete" onClick={() => discard(board)} />
      <MenuButton label="More to do" items={menuFor(board)} />
    </Toolbar>
  );
}
