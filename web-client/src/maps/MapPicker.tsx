import type { ReactNode } from "react";
import { Button } from "../controls";
import { MAP_EXTENSIONS } from "./parcel";

/** A button that asks for the files of a map. */
export function MapPicker(props: { label: string; onFiles(files: File[]): void }): ReactNode {
  const choose = (): void => {
    const input = document.createElement("input");
    Object.assign(input, { type: "file", accept: MAP_EXTENSIONS, multiple: true });
    input.onchange = () => input.files?.length && props.onFiles([...input.files]);
    input.click();
  };
  return (
    <Button
      icon="building"
      className="outlined"
      hint="GeoJSON, or a Tiled map together with its tilesets"
      onClick={choose}
    >
      {props.label}
    </Button>
  );
}
