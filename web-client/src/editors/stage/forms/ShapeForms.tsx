// The forms of what is drawn: obstacles and zones, and several pieces at once.
import type { ReactNode } from "react";
import type { Point } from "../../../common/geometry";
import { groupBy } from "../../../common/lists";
import { Button, NumberField, Row, Section, Select } from "../../../controls";
import { set } from "../../../editing/changes";
import { tidy } from "../../../editing/rounding";
import { BUILDERS } from "../../../set/obstacles";
import { usePart } from "../../../studio/hooks";
import { useBoard } from "../board";
import { makeCrowdIn } from "../making";
import {
  extentOf,
  isPlaced,
  middleOf,
  type Piece,
  resized,
  shifted,
  skeletonOf,
  turnedBy,
  withWall,
} from "../pieces";
import {
  canSpareCorner,
  isClosed,
  withCornerAfter,
  withCornerAt,
  withoutCorner,
} from "../plan/corners";
import { areaWithin, minus } from "../shapes";
import {
  LookChoice,
  LookColor,
  NameField,
  PairField,
  SurfaceFields,
  ThicknessField,
  useLook,
} from "./fields";

const MODELS = Object.keys(BUILDERS);
const USUAL_HEIGHT_METRES = 3;
const LEAST_SIDE_METRES = 0.1;
const MOST_CORNERS_LISTED = 40;

export function ObstacleForm({ piece }: { piece: Piece }): ReactNode {
  const board = useBoard();
  const { path, wall } = piece;
  const [look, setter] = useLook(path);
  const height = usePart<number>([...path, "height"]) ?? USUAL_HEIGHT_METRES;
  const isBuilding = look.model ? look.model === "building" : height >= USUAL_HEIGHT_METRES;
  return (
    <>
      <Section title="General">
        <NameField piece={piece} />
        <Row>
          <NumberField
            label="Height"
            path={[...path, "height"]}
            placeholder={String(USUAL_HEIGHT_METRES)}
            unit="m"
            min={0}
            step={0.5}
          />
          {wall && (
            <ThicknessField
              required
              value={wall.thickness}
              onChange={(thickness = 0) => board.commit([withWall(piece, { ...wall, thickness })])}
            />
          )}
        </Row>
      </Section>
      <Section title="Look">
        <LookChoice entry={path} name="model" label="Model" words={MODELS} none="By its height" />
        <Row>
          <LookColor entry={path} name="color" label="Colour" byDefault="#e8d2ae" />
          {isBuilding && <LookColor entry={path} name="roof" label="Roof" byDefault="#b4694c" />}
        </Row>
        {isBuilding && (
          <Select
            label="Shopfront"
            none="By chance"
            options={["Yes", "No"]}
            value={look.shopfront === undefined ? undefined : look.shopfront ? "Yes" : "No"}
            onChange={(answer) => setter("shopfront")(answer && answer === "Yes")}
          />
        )}
      </Section>
      <ShapeSections piece={piece} />
    </>
  );
}

export function ZoneForm({ piece }: { piece: Piece }): ReactNode {
  const board = useBoard();
  return (
    <>
      <Section title="General" hint="A named area, for stories, crowds and characters to refer to.">
        <NameField piece={piece} />
        <SurfaceFields entry={piece.path} none="Not drawn" />
        {!piece.isCovered && (
          <Button icon="people" className="outlined" onClick={() => makeCrowdIn(board, piece)}>
            Put a crowd here
          </Button>
        )}
      </Section>
      <ShapeSections piece={piece} />
    </>
  );
}

export function ShapeSections({ piece }: { piece: Piece }): ReactNode {
  const board = useBoard();
  const { left, right, bottom, top } = extentOf([piece]);
  const [line] = skeletonOf(piece);
  const area = Math.round(areaWithin(piece.region)).toLocaleString("en");
  return (
    <>
      <Section title="Place" hint={`X and Y are its middle. It covers ${area} m².`}>
        <MiddleField pieces={[piece]} />
        {!piece.wall && (
          <PairField
            labels={["Width", "Depth"]}
            min={LEAST_SIDE_METRES}
            value={tidy([right - left, top - bottom])}
            onChange={(size) => board.commit([resized(piece, size)])}
          />
        )}
      </Section>
      <Section title="Corners" startsOpen={false}>
        {line.slice(0, MOST_CORNERS_LISTED).map((at, index) => {
          const [corner, name] = [{ ring: 0, index }, `corner ${index + 1}`];
          return (
            <PairField
              key={name}
              labels={[`X of ${name}`, `Y of ${name}`]}
              hidesLabel
              value={at}
              onChange={(to) => board.commit([withCornerAt(piece, corner, to)])}
            >
              <Button
                icon="plus"
                hint={`Add a corner after ${name}`}
                disabled={!isClosed(piece) && index === line.length - 1}
                onClick={() => board.commit([withCornerAfter(piece, corner)])}
              />
              <Button
                icon="close"
                hint={`Remove ${name}`}
                disabled={!canSpareCorner(piece, 0)}
                onClick={() => board.commit([withoutCorner(piece, corner)])}
              />
            </PairField>
          );
        })}
      </Section>
    </>
  );
}

function MiddleField({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  const board = useBoard();
  const middle = tidy(middleOf(pieces));
  const move = (to: Point): unknown =>
    board.commit(pieces.map((piece) => shifted(piece, minus(to, middle))));
  return <PairField labels={["X", "Y"]} value={middle} onChange={move} />;
}

export function ManyForm({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  const board = useBoard();
  const { draft } = board.studio;
  const placed = pieces.filter(isPlaced);
  const counts = [...groupBy(pieces, ({ kind }) => kind)].map(
    ([kind, { length }]) => `${length} ${kind}${length > 1 ? "s" : ""}`,
  );
  const heights = pieces.flatMap(({ path }) => (path[0] === "ground" ? [[...path, "height"]] : []));
  const [height, ...others] = new Set(heights.map((path) => draft.read<number>(path)));
  return (
    <Section title="Together" hint={counts.join(", ")}>
      {placed.length > 0 && <MiddleField pieces={placed} />}
      <Row>
        {placed.length > 0 && (
          <NumberField
            label="Turn by"
            unit="°"
            placeholder="0"
            value={undefined}
            onChange={(degrees = 0) => board.commit(turnedBy(placed, degrees))}
          />
        )}
        {heights.length > 0 && (
          <NumberField
            label="Height"
            unit="m"
            min={0}
            placeholder={others.length > 0 ? "Mixed" : String(USUAL_HEIGHT_METRES)}
            value={others.length > 0 ? undefined : height}
            onChange={(metres) => draft.edit(...heights.map((path) => set(path, metres)))}
          />
        )}
      </Row>
    </Section>
  );
}
