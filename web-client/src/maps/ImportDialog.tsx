import { type ReactNode, useState } from "react";
import type { MapOptions } from "walkon-client";
import {
  Combobox,
  Dialog,
  Field,
  NumberField,
  Progress,
  Row,
  Segments,
  TextField,
} from "../controls";
import { freshName, namesOf } from "../editing/format";
import { type Refusal, refusalFor } from "../editing/wording";
import { addressOf } from "../reel/links";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Findings, useReading } from "./Findings";
import { MapPicker } from "./MapPicker";
import type { Parcel } from "./parcel";

const NEW_WORLD = "Make a new world";
const THIS_WORLD = "Replace this world’s ground";
const KEPT_NAMED = 5;

interface ImportProps {
  parcel: Parcel;
  onMoreFiles(files: File[]): void;
  onClose(): void;
}

export function ImportDialog({ parcel, onMoreFiles, onClose }: ImportProps): ReactNode {
  const { session, draft } = useTools();
  const worlds = useSlice(session, (state) => state.worlds);
  const isTaken = (name: string): boolean => worlds.some((world) => world.name === name);
  const { you, liveWorld } = session.get();
  const aims = [...(you?.world === null ? [NEW_WORLD] : []), ...(liveWorld ? [THIS_WORLD] : [])];
  const [aim, setAim] = useState(aims[0]);
  const [typed, setTyped] = useState<string>();
  const [options, setOptions] = useState<MapOptions>({});
  const [isBuilding, setBuilding] = useState(false);
  const reading = useReading(parcel, options);
  const shownName = typed ?? freshName(parcel.name.replace(/\.\w+$/, ""), isTaken);
  const name = shownName.trim();
  const isNew = aim === NEW_WORLD;

  const create = async (): Promise<void> => {
    await parcel.send(session.link, "create_world", options, { world: name });
    location.assign(addressOf(name, "Stage"));
  };
  const replace = async (): Promise<void> => {
    await draft.settled();
    const { kept } = await parcel.send(session.link, "replace_ground", options);
    session.inform(`The ground is now that of ${parcel.name}.${keptInWords(kept)}`);
  };
  const action = {
    label: isNew ? "Create" : "Replace",
    isGrave: !isNew,
    disabled: !reading.report || (isNew && (name === "" || isTaken(name))),
    run: (): Promise<Refusal | null> => {
      setBuilding(true);
      return (isNew ? create() : replace())
        .then(() => null, refusalFor)
        .finally(() => setBuilding(false));
    },
  };
  return (
    <Dialog title={`Import ${parcel.name}`} className="map-import" {...{ action, onClose }}>
      {aims.length > 1 && <Segments label="Use" options={aims} value={aim} onChange={setAim} />}
      {isNew ? (
        <Field label="Name" fault={isTaken(name) ? "There is a world of that name." : undefined}>
          {(control) => (
            <input
              {...control}
              value={shownName}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
      ) : (
        <p>
          Its buildings, zones, things and crowds make way for the map’s. Single actors, events and
          arcs stay, and so does whatever they name. Undo brings it all back.
        </p>
      )}
      <Options
        format={parcel.format}
        zones={namesOf(reading.document?.zones)}
        value={options}
        onChange={setOptions}
      />
      <div aria-busy={!reading.isFresh} className="reading">
        <Findings file={parcel.name} reading={reading} />
        {reading.error && <MapPicker label="Add files" onFiles={onMoreFiles} />}
      </div>
      {isBuilding && <Progress label="Finding where people can walk…" />}
    </Dialog>
  );
}

function keptInWords(kept: readonly string[]): string {
  const rest = kept.length > KEPT_NAMED ? ` and ${kept.length - KEPT_NAMED} more` : "";
  const names = kept.slice(0, KEPT_NAMED).join(", ") + rest;
  return kept.length > 0 ? ` Still in use, and so left where they were: ${names}.` : "";
}

interface OptionsProps {
  format: Parcel["format"];
  zones: readonly string[];
  value: MapOptions;
  onChange(options: MapOptions): void;
}

function Options({ format, zones, value, onChange }: OptionsProps): ReactNode {
  const change = (changed: MapOptions): void => onChange({ ...value, ...changed });
  return (
    <Row>
      <NumberField
        label="People"
        placeholder="As fits the ground"
        min={0}
        step={100}
        isWhole
        value={value.people}
        onChange={(people) => change({ people })}
      />
      {(zones.length > 1 || value.in) && (
        <Combobox
          label="In"
          none="All open spaces"
          options={zones}
          value={value.in}
          onChange={(zone) => change({ in: zone })}
        />
      )}
      {format === "geojson" && (
        <TextField
          label="Area"
          placeholder="West, south, east, north"
          value={value.area?.join(", ")}
          onChange={(text) => change({ area: text?.split(/[\s,]+/).map(Number) })}
        />
      )}
      {format === "tiled" && (
        <>
          <NumberField
            label="Tile"
            unit="m"
            placeholder="1"
            min={0.05}
            max={100}
            step={0.25}
            value={value.tile}
            onChange={(tile) => change({ tile })}
          />
          <TextField
            label="Also blocks"
            placeholder="A layer or class"
            value={value.solid}
            onChange={(solid) => change({ solid })}
          />
        </>
      )}
    </Row>
  );
}
