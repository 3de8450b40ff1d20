import { Component, type ReactNode, useEffect, useState } from "react";
import { Empty, Progress } from "../controls";
import { Button } from "../controls/Button";
import { Divider } from "../controls/Divider";
import type { Tab } from "../studio/bench";
import { useTools } from "../studio/context";
import { useRemembered, useSlice } from "../studio/hooks";

const SHARE = { least: 30, usual: 62, most: 80, step: 2 };
/** Shots are judged in the 3D view, so that gets the room. */
const SHARE_FOR_SHOTS = { ...SHARE, usual: 44 };

type Editors = typeof import("../editors");

/** The open editor, beside the 3D view. */
export function Pane({ tab }: { tab: Tab | null }): ReactNode {
  const isLoaded = useSlice(useTools().draft, ({ document }) => document !== null);
  const [editors, setEditors] = useState<Editors | "coming" | "lost">("coming");
  const wide = useRemembered("pane", SHARE.usual);
  const narrow = useRemembered("pane.shots", SHARE_FOR_SHOTS.usual);
  const [share, setShare] = tab === "Shots" ? narrow : wide;
  useEffect(() => {
    // Before they are asked for, since by then the daemon may be out of reach.
    void import("../editors").then(setEditors, () => setEditors("lost"));
  }, []);
  useEffect(() => document.body.style.setProperty("--pane-share", `${share}vw`), [share]);
  if (tab === null) {
    return null;
  }
  const Editor = typeof editors === "string" ? null : editors[tab];
  return (
    <main className="pane">
      <div id="editor" tabIndex={-1} role="tabpanel" aria-labelledby={`tab-${tab}`}>
        {Editor && isLoaded ? (
          <Guard key={tab}>
            <Editor />
          </Guard>
        ) : (
          <Absence isLost={editors === "lost"} />
        )}
      </div>
      <Divider
        label="Width of the editor"
        orientation="vertical"
        size={share}
        sizes={tab === "Shots" ? SHARE_FOR_SHOTS : SHARE}
        sizeAt={({ clientX }) => (100 * clientX) / innerWidth}
        onResize={setShare}
      />
    </main>
  );
}

/** A browser does not ask twice for a module that failed, so only a new page helps. */
function Absence({ isLost }: { isLost: boolean }): ReactNode {
  return isLost ? (
    <Empty
      icon="warning"
      title="The editors could not be fetched"
      text="The daemon was out of reach, or has been upgraded since this page opened."
    >
      <Button className="outlined" onClick={() => location.reload()}>
        Reload the page
      </Button>
    </Empty>
  ) : (
    <div className="empty">
      <Progress label="Opening the world’s file…" />
    </div>
  );
}

/** One editor's failure leaves the others, and the unsent edits, alone. */
class Guard extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? (
      <Empty
        icon="warning"
        title="This editor has stumbled"
        text={`Your edits are safe. ${error.message}`}
      >
        <Button className="outlined" onClick={() => this.setState({ error: null })}>
          Try again
        </Button>
      </Empty>
    ) : (
      this.props.children
    );
  }
}
