// An export's dialog once the work has begun.
import { type ReactNode, useEffect, useRef } from "react";
import { saveFile } from "../common/files";
import { sizeInWords } from "../common/words";
import { Button } from "../controls";
import { timecode } from "../reel/times";
import type { Progress } from "./effort";
import type { Made } from "./order";

const MAX_NAME_LETTERS = 60;

/** Only letters and digits of the title, so that any system takes it. */
export function fileNameOf(title: string, { extension }: Made): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["take"];
  return `${[...words.join("-")].slice(0, MAX_NAME_LETTERS).join("")}.${extension}`;
}

export function Underway({
  progress,
  onCancel,
}: {
  progress: Progress;
  onCancel(): void;
}): ReactNode {
  const { label, share, secondsLeft, picture } = progress;
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.replaceChildren(picture ?? ""), [picture]);
  return (
    <>
      <div ref={frame} className="proof" hidden={!picture} />
      <p className="stage-of-work">
        <span>{label}</span>
        {secondsLeft !== undefined && <small>{timecode(Math.ceil(secondsLeft))} left</small>}
      </p>
      <progress aria-label={label} value={share ?? undefined} />
      <footer>
        <Button className="outlined" autoFocus onClick={onCancel}>
          Cancel
        </Button>
      </footer>
    </>
  );
}

interface FinishedProps {
  title: string;
  made: Made;
  onClose(): void;
}

export function Finished({ title, made, onClose }: FinishedProps): ReactNode {
  const { blob, summary } = made;
  const name = fileNameOf(title, made);
  const viewer = useRef<HTMLVideoElement & HTMLIFrameElement>(null);
  const isSheet = blob.type === "text/html";
  useEffect(() => {
    const address = URL.createObjectURL(blob);
    viewer.current?.setAttribute("src", address);
    return () => URL.revokeObjectURL(address);
  }, [blob]);
  return (
    <>
      {blob.type.startsWith("video/") && <video ref={viewer} className="proof" controls muted />}
      {isSheet && <iframe ref={viewer} className="proof" title="Storyboard" />}
      <output className="extent">
        <strong>Saved {name}</strong>
        <small>
          {sizeInWords(blob.size)}: {summary}
        </small>
      </output>
      <footer>
        {isSheet && (
          <Button className="outlined" onClick={() => viewer.current?.contentWindow?.print()}>
            Print or save as PDF
          </Button>
        )}
        <Button className="outlined" onClick={() => saveFile(name, blob)}>
          Save again
        </Button>
        <Button className="primary" autoFocus onClick={onClose}>
          Done
        </Button>
      </footer>
    </>
  );
}
