import "./source.css";
import { openSearchPanel } from "@codemirror/search";
import { type ReactNode, useEffect, useRef } from "react";
import { saveFile } from "../../common/files";
import { Button, Progress, Spacer, Toolbar } from "../../controls";
import type { Draft } from "../../editing/draft";
import { useTools } from "../../studio/context";
import { useSlice, useWorld } from "../../studio/hooks";
import { useCaret } from "./caret";
import { Faults } from "./Faults";
import { Manuscript } from "./manuscript";

const manuscripts = new WeakMap<Draft, Manuscript>();

function useManuscript(): Manuscript {
  const { session, draft } = useTools();
  const { name } = useWorld().scene;
  const known = manuscripts.get(draft);
  const manuscript = known?.world === name ? known : new Manuscript(session, draft, name);
  manuscripts.set(draft, manuscript);
  return manuscript;
}

export function SourceTab(): ReactNode {
  const manuscript = useManuscript();
  const { view, world } = manuscript;
  const { isLoaded, isDirty, refusal } = useSlice(manuscript, (state) => state);
  const isLive = useSlice(useTools().session, ({ phase }) => phase === "live");
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    host.current?.append(manuscript.view.dom);
    manuscript.save();
    return () => {
      manuscript.view.dom.remove();
      manuscript.save();
    };
  }, [manuscript]);
  useCaret(manuscript, isLoaded);

  const waiting = isLive ? "Applying…" : "Kept until the daemon is back";
  const state = refusal ? "Not applied" : isDirty ? waiting : "Applies as you type";
  return (
    <>
      <Toolbar label="Source">
        <h2>{world}.json</h2>
        <output
          className="source-state"
          aria-label="State of the text"
          data-refused={refusal !== null}
        >
          {isLoaded && state}
        </output>
        <Spacer />
        {refusal?.code === "conflict" && (
          <Button className="outlined" onClick={() => manuscript.insist()}>
            Keep mine
          </Button>
        )}
        {refusal && (
          <Button className="outlined" onClick={() => manuscript.discard()}>
            Discard my typing
          </Button>
        )}
        <Button
          icon="search"
          hint="Find and replace"
          shortcut="Ctrl+F"
          onClick={() => openSearchPanel(view)}
        />
        <Button
          icon="download"
          disabled={!isLoaded}
          onClick={() => saveFile(`${world}.json`, manuscript.text)}
        >
          Download
        </Button>
      </Toolbar>
      {!isLoaded && (
        <div className="empty">
          <Progress label={isLive ? "Fetching the text…" : "Waiting for the daemon…"} />
        </div>
      )}
      <div className="source" ref={host} hidden={!isLoaded} />
      {isLoaded && <Faults manuscript={manuscript} />}
    </>
  );
}
