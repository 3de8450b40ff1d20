import "./exports.css";
import { type ReactNode, useState } from "react";
import { hasRole } from "../connection/roles";
import { MenuButton } from "../controls";
import { useTools } from "../studio/context";
import { ExportDialog } from "./ExportDialog";
import { KINDS, type Kind } from "./kinds";
import { type Source, sourceOf } from "./sources";

export function ExportButton(): ReactNode {
  const tools = useTools();
  const { session } = tools;
  const [chosen, setChosen] = useState<{ kind: Kind; source: Source } | null>(null);
  const choose = (kind: Kind): void => {
    const { liveWorld, you } = session.get();
    const source = liveWorld && sourceOf(tools, liveWorld.scene);
    if (!source?.open && !hasRole(you, "author")) {
      session.inform("Open a take first. Only an author can export the live world.");
    } else if (!source || source.span.to <= source.span.from) {
      session.inform("Nothing has happened yet. Play the world or a story, or open a take.");
    } else {
      setChosen({ kind, source });
    }
  };
  const items = KINDS.map((kind) => ({
    label: kind.label,
    icon: kind.icon,
    hint: kind.format,
    run: () => choose(kind),
  }));
  return (
    <>
      <MenuButton label="Export" icon="download" items={items}>
        <span className="roomy">Export</span>
      </MenuButton>
      {chosen && <ExportDialog {...chosen} onClose={() => setChosen(null)} />}
    </>
  );
}
