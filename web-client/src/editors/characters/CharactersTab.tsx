import { type ReactNode, useEffect, useRef } from "react";
import { Segments, Toolbar } from "../../controls";
import { pathOf } from "../../editing/json";
import { useRemembered, useSelection } from "../../studio/hooks";
import { Motives } from "./Motives";
import { Contexts, Feelings, Modifiers } from "./Opinions";
import { Relations } from "./Relations";
import { Rules } from "./Rules";
import { Types } from "./Types";
import "./characters.css";

const PAGES = {
  Types: <Types />,
  Relations: <Relations />,
  Motives: <Motives />,
  Feelings: <Feelings />,
  Reactions: <Rules key="reactions" section="reactions" />,
  Episodes: <Rules key="episodes" section="episodes" />,
  Modifiers: <Modifiers />,
  Contexts: <Contexts />,
};

type Page = keyof typeof PAGES;

const NAMES = Object.keys(PAGES) as Page[];

export function CharactersTab(): ReactNode {
  const [page, setPage] = useRemembered<Page>("characters.page", "Types");
  const selected = useSelection().at(-1) ?? "";
  const followed = useRef("");
  useEffect(() => {
    const [section] = pathOf(selected);
    const home = NAMES.find((name) => name.toLowerCase() === section);
    if (selected !== followed.current && home && !(home === "Types" && page === "Motives")) {
      setPage(home);
    }
    followed.current = selected;
  }, [selected, page, setPage]);
  return (
    <div className="sheet characters" data-page={page}>
      <Toolbar label="Characters">
        <Segments label="What to edit" options={NAMES} value={page} onChange={setPage} />
      </Toolbar>
      {PAGES[page]}
    </div>
  );
}
