import { type ReactNode, useRef } from "react";
import { Button } from "../controls";
import { MAP_EXTENSIONS } from "./parcel";

/** A button that asks for the files of a map. */
export function MapPicker(props: { label: string; onFiles(files: File[]): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        icon="building"
        className="outlined"
        hint="GeoJSON, or a Tiled map together with its tilesets"
        onClick={() => input.current?.click()}
      >
        {props.label}
      </Button>
      <input
        ref={input}
        type="file"
        accept={MAP_EXTENSIONS}
        multiple
        hidden
        onChange={({ target }) => {
          props.onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </>
  );
}
