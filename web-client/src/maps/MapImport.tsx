// The two ways in for a map: a button, and a drop anywhere on the page.
import "./maps.css";
import { type ReactNode, useEffect, useState } from "react";
import { Dialog, Empty, Fault } from "../controls";
import { ImportDialog } from "./ImportDialog";
import { MapPicker } from "./MapPicker";
import { Parcel } from "./parcel";

const IS_A_WORLD = "That is a world’s file, not a map. Upload it on the page of all worlds.";

type WorldTaker = (file: File) => void;

function useImport(onWorld?: WorldTaker): [open: (files: File[]) => void, dialog: ReactNode] {
  const [shown, setShown] = useState<Parcel | Error | null>(null);
  const onClose = (): void => setShown(null);
  const open = async (files: File[]): Promise<void> => {
    const earlier = shown instanceof Parcel ? shown : undefined;
    const read = await Parcel.read(files, earlier).catch((error: Error) => error);
    if (read instanceof Error || !read.isWorld) {
      setShown(read);
    } else if (onWorld) {
      onWorld(files[0]);
    } else {
      setShown(new Error(IS_A_WORLD));
    }
  };
  return [
    open,
    shown instanceof Parcel ? (
      <ImportDialog parcel={shown} onMoreFiles={open} onClose={onClose} />
    ) : (
      shown && (
        <Dialog title="Import a map" onClose={onClose}>
          <Fault text={shown.message} />
        </Dialog>
      )
    ),
  ];
}

export function ImportButton({ onWorld }: { onWorld?: WorldTaker }): ReactNode {
  const [open, dialog] = useImport(onWorld);
  return (
    <>
      <MapPicker label="Import a map" onFiles={open} />
      {dialog}
    </>
  );
}

/** Takes the files that are dropped on the page, before any editor can. */
export function MapDrop({ onWorld }: { onWorld?: WorldTaker }): ReactNode {
  const [open, dialog] = useImport(onWorld);
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const hear = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        event.stopPropagation();
        setOver(event.type === "dragover" || (event.type !== "drop" && !!event.relatedTarget));
        if (event.type === "drop") {
          open([...event.dataTransfer.files]);
        }
      }
    };
    const hearing = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, hear, { capture: true, signal: hearing.signal });
    }
    return () => hearing.abort();
  }, [open]);
  return (
    <>
      {isOver && (
        <div className="map-drop">
          <Empty
            icon="building"
            title={onWorld ? "Drop a map, or a world’s file" : "Drop a map"}
            text="GeoJSON, or a Tiled map together with its tilesets."
          />
        </div>
      )}
      {dialog}
    </>
  );
}
