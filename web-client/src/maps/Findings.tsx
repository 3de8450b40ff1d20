// What the daemon makes of a map, before anything is made of it.
import { type ReactNode, useEffect, useState } from "react";
import { type MapOptions, type MapReport, Refused, type Tally } from "walkon-client";
import { Fault, Progress } from "../controls";
import type { WorldFile } from "../editing/format";
import { sentence } from "../editing/wording";
import { useTools } from "../studio/context";
import { Picture } from "./Picture";
import type { Parcel } from "./parcel";

const FAULTS_SHOWN = 3;
const FIELD_OF_FLAG: Record<string, string> = {
  "--area": "“Area”",
  "--solid": "“Also blocks”",
  "--tile": "“Tile”",
};

export interface Reading {
  report?: MapReport;
  document?: WorldFile;
  error?: Error;
}

/** The last reading stays until the next has come. */
export function useReading(parcel: Parcel, options: MapOptions): Reading & { isFresh: boolean } {
  const { link } = useTools().session;
  const [last, setLast] = useState<Reading & { parcel?: Parcel; options?: MapOptions }>({});
  useEffect(() => {
    void parcel
      .send(link, "read_map", options)
      .catch((error: Error) => ({ error }))
      .then((reading) => setLast({ ...(reading as Reading), parcel, options }));
  }, [link, parcel, options]);
  return { ...last, isFresh: last.parcel === parcel && last.options === options };
}

/** The daemon speaks of the command line's flags. */
function withFieldNames(text: string): string {
  return sentence(text.replace(/--\w+/g, (flag) => FIELD_OF_FLAG[flag] ?? flag));
}

function faultsIn(file: string, error: Error): string[] {
  if (!(error instanceof Refused) || error.faults.length === 0) {
    return [withFieldNames(error.message)];
  }
  return error.faults.slice(0, FAULTS_SHOWN).map(({ line, column, message }) => {
    const place = line ? `${file}, line ${line}, column ${column}: ` : "";
    return place + withFieldNames(message);
  });
}

export function Findings({ file, reading }: { file: string; reading: Reading }): ReactNode {
  const { report, document, error } = reading;
  if (error) {
    return faultsIn(file, error).map((text) => <Fault key={text} text={text} />);
  }
  if (!report) {
    return <Progress label="Reading the map…" />;
  }
  return (
    <div className="findings">
      <div className="chart">{document && <Picture file={document} isWhole />}</div>
      <div>
        <Counts title="Taken" tally={report.taken} />
        <Counts title="Left out" tally={report.left_out} />
        {report.notes.map((note) => (
          <p key={note}>{withFieldNames(note)}</p>
        ))}
      </div>
    </div>
  );
}

/** The daemon's words are plurals whatever the count, so they head their rows. */
function Counts({ title, tally }: { title: string; tally: Tally }): ReactNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {tally.map(({ what, count }) => (
          <li key={what}>
            <span>{what}</span> <b>{count.toLocaleString("en")}</b>
          </li>
        ))}
      </ul>
      {tally.length === 0 && <small>Nothing</small>}
    </section>
  );
}
