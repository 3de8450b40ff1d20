// The files of a map, on their way to the daemon.

import {
  type Fields,
  type Given,
  type Link,
  type MapOptions,
  Refused,
  type Reply,
} from "walkon-client";
import { readFile } from "../common/files";

const MAX_MEGABYTES = 32;
/** Even if each must be escaped, this many fit in one request. */
const PIECE_LENGTH = 150_000;

const NOT_TEXT = /\.(png|jpe?g|gif|bmp|webp|svg|zip|pbf|shp|shx|dbf|gpkg)$/i;
const WORLD = /"walkon"\s*:/;
const TILED_MAP = /<map[\s>]|"layers"\s*:\s*\[/;
const GEOJSON = /"(features|coordinates)"\s*:\s*\[/;

export const MAP_EXTENSIONS = ".geojson,.json,.tmx,.tmj,.tsx,.tsj,.tx,.tj,.xml";

interface Piece {
  file: string;
  text: string;
  append: boolean;
}

function* piecesOf(file: string, text: string): Generator<Piece> {
  let start = 0;
  do {
    let end = start + PIECE_LENGTH;
    // Half of a surrogate pair is not text.
    end += (text.codePointAt(end - 1) ?? 0) > 0xffff ? 1 : 0;
    yield { file, text: text.slice(start, end), append: start > 0 };
    start = end;
  } while (start < text.length);
}

/** Sendings take turns, since each uses up all that is attached. */
let lastSending: Promise<unknown> = Promise.resolve();

export class Parcel {
  /** The file that is the map. Failing one, the first, so that the daemon says what it is. */
  readonly name: string;
  readonly format: "tiled" | "geojson" | "unknown";

  private constructor(private readonly texts: ReadonlyMap<string, string>) {
    const find = (pattern: RegExp): string | undefined =>
      [...texts].find(([, text]) => pattern.test(text))?.[0];
    const [geojson, tiled] = [find(GEOJSON), find(TILED_MAP)];
    this.name = geojson ?? tiled ?? [...texts.keys()][0];
    this.format = geojson ? "geojson" : tiled ? "tiled" : "unknown";
  }

  /** Pictures are passed over. Rejects, with words for the user, if nothing is left or too much. */
  static async read(files: readonly File[], earlier?: Parcel): Promise<Parcel> {
    const wanted = files.filter(({ name }) => !NOT_TEXT.test(name));
    if (wanted.length === 0) {
      throw new Error("That is not a map. Walkon reads GeoJSON, and Tiled’s TMX and JSON.");
    }
    if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_MEGABYTES << 20) {
      throw new Error(`A map may be up to ${MAX_MEGABYTES} MB. Export a smaller part of it.`);
    }
    const read = wanted.map(async (file) => [file.name, await readFile(file)] as const);
    return new Parcel(new Map([...(earlier?.texts ?? []), ...(await Promise.all(read))]));
  }

  get isWorld(): boolean {
    return WORLD.test(this.texts.get(this.name) ?? "");
  }

  /** Attaches the files, and then makes a request about the map. */
  send<Name extends "read_map" | "create_world" | "replace_ground">(
    link: Link,
    op: Name,
    options: MapOptions,
    fields?: Omit<Fields<Name>, "map">,
  ): Promise<Reply<Name>> {
    const sending = lastSending.then(async () => {
      for (const [file, text] of this.texts) {
        if (text.includes("\0")) {
          throw new Refused("invalid", `${file} is not a text file`);
        }
        for (const piece of piecesOf(file, text)) {
          await link.request("attach", piece);
        }
      }
      const map = { file: this.name, ...options };
      return link.request(op, ...([{ map, ...fields }] as Given<Fields<Name>>));
    });
    lastSending = sending.catch(() => undefined);
    return sending;
  }
}
