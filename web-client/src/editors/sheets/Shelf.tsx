import { type ComponentProps, Fragment, type ReactNode, useEffect } from "react";
import {
  Button,
  Columns,
  Empty,
  type ListItem,
  Main,
  MenuButton,
  type MenuItem,
  SearchList,
  Sidebar,
} from "../../controls";
import { type Path, pathOf, pointerOf } from "../../editing/json";
import { withArticle } from "../../editing/wording";
import { useTools } from "../../studio/context";
import { useRemembered, useSelection } from "../../studio/hooks";

export type ShelfItem = Omit<ListItem, "value"> & { path: Path };

interface ShelfProps {
  /** A plural: "Events". */
  label: string;
  items: readonly ShelfItem[];
  /** Shown while none is open. */
  welcome: Pick<ComponentProps<typeof Empty>, "icon" | "title" | "text">;
  /** How to make a new one, with what one is called; and a menu of what else can be made. */
  making?: { noun: string; run(): void; others?: readonly MenuItem[] };
  menuFor?(path: Path): readonly MenuItem[];
  sheetFor(path: Path): ReactNode;
}

/** A list of entries from anywhere in the world or the library, beside the one that is open. */
export function Shelf({ label, items, welcome, making, menuFor, sheetFor }: ShelfProps): ReactNode {
  const { bench } = useTools();
  const open = useOpenPath(
    `shelf.${label}`,
    items.map(({ path }) => path),
  );
  const pointer = open && pointerOf(open);
  const tools = making && (
    <>
      <Button icon="plus" hint={`New ${making.noun}`} onClick={making.run} />
      {making.others && (
        <MenuButton icon="chevron" label="Add something else" items={making.others} />
      )}
    </>
  );
  return (
    <Columns>
      <Sidebar label={label}>
        <SearchList
          {...{ label, tools }}
          items={items.map((item) => ({
            label: `${item.path.at(-1)}`,
            ...item,
            value: pointerOf(item.path),
          }))}
          chosen={pointer}
          onChoose={(value) => bench.select(pathOf(value))}
          empty={`No ${label.toLowerCase()} yet.`}
          menuFor={({ value }) => menuFor?.(pathOf(value)) ?? []}
        />
      </Sidebar>
      <Main>
        {open ? (
          <Fragment key={pointer}>{sheetFor(open)}</Fragment>
        ) : (
          <Empty {...welcome}>
            {making && (
              <Button icon="plus" className="primary" onClick={making.run}>
                Make {withArticle(making.noun)}
              </Button>
            )}
          </Empty>
        )}
      </Main>
    </Columns>
  );
}

/** Each group together, and each in the order of its names. */
export function byGroup(items: readonly ShelfItem[], groups?: readonly string[]): ShelfItem[] {
  const nameOf = ({ label, path }: ShelfItem): string => label ?? `${path.at(-1)}`;
  const compare = (a = "", b = ""): number =>
    groups ? groups.indexOf(a) - groups.indexOf(b) : a.localeCompare(b);
  return items.toSorted((a, b) => compare(a.group, b.group) || nameOf(a).localeCompare(nameOf(b)));
}

/** The one of these paths that the selection leads into, or last led into. */
function useOpenPath(name: string, paths: readonly Path[]): Path | undefined {
  const [last, remember] = useRemembered(name, "");
  const selected = pathOf(useSelection().at(-1) ?? "");
  const leadsInto = (steps: readonly string[]) => (path: Path) =>
    path.every((step, depth) => step === steps[depth]);
  const open = paths.find(leadsInto(selected)) ?? paths.find(leadsInto(pathOf(last)));
  const pointer = open && pointerOf(open);
  useEffect(() => {
    if (pointer) {
      remember(pointer);
    }
  }, [pointer, remember]);
  return open;
}
