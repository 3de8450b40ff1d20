import { type ReactNode, useEffect, useRef, useState } from "react";
import { saveFile } from "../common/files";
import { Button, Dialog, Fault } from "../controls";
import { sentence } from "../editing/wording";
import { useTools } from "../studio/context";
import { useRemembered } from "../studio/hooks";
import { Effort, type Progress } from "./effort";
import type { Kind } from "./kinds";
import { Finished, fileNameOf, Underway } from "./Outcome";
import type { Made } from "./order";
import { SettingsForm, USUAL_SETTINGS } from "./SettingsForm";
import { cameraChoices, type Source } from "./sources";

interface ExportDialogProps {
  kind: Kind;
  source: Source;
  onClose(): void;
}

/** Asks how, shows the work, and hands over the file. Closing it cancels the work. */
export function ExportDialog({ kind, source, onClose }: ExportDialogProps): ReactNode {
  const { session } = useTools();
  const [settings, setSettings] = useRemembered("export", USUAL_SETTINGS);
  const [cameras] = useState(() => cameraChoices(source));
  const [camera, setCamera] = useState(cameras[0]);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [made, setMade] = useState<Made | null>(null);
  const [fault, setFault] = useState<string>();
  const control = useRef<AbortController | null>(null);

  const start = async (): Promise<void> => {
    control.current = new AbortController();
    const { signal } = control.current;
    const effort = new Effort(signal, setProgress);
    setFault(undefined);
    try {
      await effort.announce("Starting");
      const file = await kind.make({ session, source, cuts: camera.cuts, settings, effort });
      signal.throwIfAborted();
      saveFile(fileNameOf(source.title, file), file.blob);
      setMade(file);
    } catch (error) {
      if (!signal.aborted) {
        setFault(sentence((error as Error).message));
        setProgress(null);
      }
    }
  };
  const cancel = (): void => {
    control.current?.abort();
    kind.form ? setProgress(null) : onClose();
  };
  const startAtOnce = useRef(kind.form ? undefined : start);
  useEffect(() => {
    void startAtOnce.current?.();
    return () => control.current?.abort();
  }, []);

  return (
    <Dialog title={`Export: ${kind.label}`} className="export" onClose={onClose}>
      {made ? (
        <Finished title={source.title} made={made} onClose={onClose} />
      ) : progress ? (
        <Underway progress={progress} onCancel={cancel} />
      ) : (
        <>
          {kind.form && (
            <SettingsForm
              form={kind.form}
              {...{ source, cameras, camera, setCamera, settings, setSettings }}
            />
          )}
          {fault && <Fault text={fault} />}
          <footer>
            <Button className="outlined" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" className="primary" autoFocus onClick={start}>
              Export
            </Button>
          </footer>
        </>
      )}
    </Dialog>
  );
}
