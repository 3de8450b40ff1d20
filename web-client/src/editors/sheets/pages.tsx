import { type ReactNode, useEffect } from "react";
import { Segments } from "../../controls";
import { isWithin, type Path, pathOf, pointerOf } from "../../editing/json";
import { useRemembered, useSelection } from "../../studio/hooks";

/**
 * The open page of a sheet, and the buttons that turn it. Each page lists its keys, so that it opens
 * when one of them is revealed; the rest are on the page that lists none.
 */
export function usePages<Page extends string>(
  path: Path,
  keys: Readonly<Record<Page, readonly string[]>>,
  wanted?: NoInfer<Page>,
): [Page, ReactNode] {
  const pages = Object.keys(keys) as Page[];
  const [page, setPage] = useRemembered(`pages.${pages.join()}`, pages[0]);
  const selected = useSelection().at(-1) ?? "";
  const key = isWithin(selected, pointerOf(path)) ? pathOf(selected)[path.length] : undefined;
  const home =
    pages.find((each) => keys[each].includes(key ?? "")) ??
    pages.find((each) => keys[each].length === 0);
  const next = key === undefined ? wanted : home;
  useEffect(() => {
    if (next) {
      setPage(next);
    }
  }, [next, setPage]);
  return [
    page,
    <Segments key="pages" label="Page" options={pages} value={page} onChange={setPage} />,
  ];
}
