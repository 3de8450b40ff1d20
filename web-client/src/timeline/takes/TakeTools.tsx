import "./takes.css";
import { type ReactNode, useState } from "react";
import { type JobOptions, Refused, type TakeSummary } from "walkon-client";
import { saveFile } from "../../common/files";
import { Dialog, NameDialog } from "../../controls";
import { Working } from "../../controls/Working";
import { refusalFor } from "../../editing/wording";
import { ExportButton } from "../../exports/ExportButton";
import type { TakeCue } from "../../reel/links";
import { downloadTake, fetchTake } from "../../reel/takes";
import { useTools } from "../../studio/context";
import { useReel } from "../../studio/playhead";
import { Drawer } from "../Drawer";
import { SaveTake } from "./SaveTake";
import { type Errand, TakeList, useTakes } from "./TakeList";

/** At the far end of the timeline's bar. */
export function TakeTools(): ReactNode {
  const { opening } = useReel();
  const takes = useTakes();
  const [errand, setErrand] = useState<Errand | null>(null);
  const onClose = (): void => setErrand(null);
  return (
    <div className="take-tools">
      <Drawer label="Takes" icon="slate" count={takes.length}>
        {(close) => <TakeList takes={takes} onErrand={setErrand} onDone={close} />}
      </Drawer>
      <ExportButton />
      {errand?.to === "save" && <SaveTake takes={takes} onClose={onClose} />}
      {errand?.to === "rename" && <Rename take={errand.take} onClose={onClose} />}
      {errand?.to === "delete" && <Delete take={errand.take} onClose={onClose} />}
      {errand?.to === "download" && <Download take={errand.take} onClose={onClose} />}
      {opening && <Open key={opening.take} {...opening} />}
    </div>
  );
}

interface ErrandProps {
  take: TakeSummary;
  onClose(): void;
}

function Open({ take, tick }: TakeCue): ReactNode {
  const { session, reel } = useTools();
  const work = async (options: JobOptions): Promise<void> => {
    const notes = await session.link.request("take", { take }).catch((error) => {
      const isGone = error instanceof Refused && error.code === "not_found";
      throw isGone ? new Error("This world has no such take. It may have been deleted.") : error;
    });
    const file = await fetchTake(session, take, options);
    if (!options.signal?.aborted) {
      reel.showTake(file, notes, tick);
    }
  };
  return (
    <Working title="Opening the take" work={work} onClose={() => reel.set({ opening: null })} />
  );
}

function Rename({ take: { take, name }, onClose }: ErrandProps): ReactNode {
  const { link } = useTools().session;
  return (
    <NameDialog
      title="Rename the take"
      verb="Rename"
      initial={name ?? ""}
      onName={(name) => link.request("rename_take", { take, name }).then(() => null, refusalFor)}
      onClose={onClose}
    />
  );
}

function Delete({ take: { take, name }, onClose }: ErrandProps): ReactNode {
  const { link } = useTools().session;
  const run = (): unknown => link.request("delete_take", { take }).then(() => null, refusalFor);
  return (
    <Dialog
      title={`Delete “${name}”?`}
      action={{ label: "Delete", isGrave: true, run }}
      onClose={onClose}
    >
      <p>It goes for everyone, with its comments. That cannot be undone.</p>
    </Dialog>
  );
}

function Download({ take: { take, name }, onClose }: ErrandProps): ReactNode {
  const { session } = useTools();
  const work = async (options: JobOptions): Promise<void> => {
    saveFile(`${name}.take`, await downloadTake(session, take, null, options));
    onClose();
  };
  return <Working title={`Downloading “${name}”`} {...{ work, onClose }} />;
}
