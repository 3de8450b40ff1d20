import { Fragment, type HTMLAttributes, type ReactNode, useMemo, useState } from "react";
import type { Fault } from "walkon-client";
import { isWithin, type Path, pointerOf } from "../editing/json";
import { useTools } from "../studio/context";
import { useSlice } from "../studio/hooks";
import { Icon, type IconName } from "./Button";
import { bringIntoView } from "./Choices";
import { Menu, MenuButton, type MenuItem } from "./Menu";
import { Onlookers } from "./Onlookers";
import type { Option } from "./options";
import { rove } from "./roving";
import { SearchBar } from "./SearchBar";
import { MAX_LISTED, search } from "./search";

export interface ListItem extends Option {
  icon?: IconName;
  /** How many it stands for. A long label gives way to this, as a hint does to the label. */
  count?: number;
  /** Where it is in the world file. It then shows its warnings, and who else has it selected. */
  path?: Path;
}

interface ListProps {
  /** A plural: "Events". */
  label: string;
  items: readonly ListItem[];
  chosen?: string;
  onChoose(value: string): void;
  /** What to do while there are none. */
  empty?: string;
  /** Beside the search field. */
  tools?: ReactNode;
  /** Its "Rename" is also run by F2, and its "Delete" by that key. */
  menuFor?(item: ListItem): readonly MenuItem[];
  /** Such as `draggable` and `onDragStart`. */
  propsFor?(item: ListItem): HTMLAttributes<HTMLElement>;
}

/** A list with a search field, which fills a sidebar. */
export function SearchList(props: ListProps): ReactNode {
  const { label, items, chosen, onChoose, menuFor, propsFor } = props;
  const warnings = useSlice(useTools().draft, (state) => state.warnings);
  const [query, setQuery] = useState("");
  const [menu, setMenu] = useState<{ item: ListItem; x: number; y: number } | null>(null);
  const found = useMemo(() => search(items, query), [items, query]);
  const listed = found.slice(0, MAX_LISTED);
  const entrance = listed.find(({ value }) => value === chosen) ?? listed[0];
  return (
    <div className="search-list">
      <SearchBar
        label={`Search ${label.toLowerCase()}`}
        query={query}
        onChange={setQuery}
        onEnter={() => listed[0] && onChoose(listed[0].value)}
      >
        {props.tools}
      </SearchBar>
      <ul aria-label={label} onKeyDown={(event) => rove(event, ".choice", "column")}>
        {listed.map((item, index) => (
          <Fragment key={item.value}>
            {query === "" && item.group && item.group !== listed[index - 1]?.group && (
              <li>
                <h3>{item.group}</h3>
              </li>
            )}
            <ListRow
              {...{ item, warnings }}
              isChosen={item.value === chosen}
              actions={menuFor?.(item) ?? []}
              onMenu={(x, y) => setMenu({ item, x, y })}
              tabIndex={item === entrance ? 0 : -1}
              onClick={() => onChoose(item.value)}
              {...propsFor?.(item)}
            />
          </Fragment>
        ))}
      </ul>
      {found.length === 0 && <small>{query ? "Nothing matches." : props.empty}</small>}
      {found.length > listed.length && (
        <small>Search to find {(found.length - listed.length).toLocaleString("en")} more.</small>
      )}
      {menu && menuFor && (
        <Menu
          label={menu.item.value}
          items={menuFor(menu.item)}
          anchor={menu}
          onClose={() => setMenu(null)}
        />
      )}
    </div>
  );
}

interface RowProps extends HTMLAttributes<HTMLElement> {
  item: ListItem;
  isChosen: boolean;
  actions: readonly MenuItem[];
  /** Those of the whole world. */
  warnings: readonly Fault[];
  onMenu(x: number, y: number): void;
}

function ListRow({ item, isChosen, actions, warnings, onMenu, ...rest }: RowProps): ReactNode {
  const pointer = item.path && pointerOf(item.path);
  const warning = warnings.find((each) => pointer && isWithin(each.pointer, pointer));
  const run = (action?: string): void => actions.find(({ label }) => label === action)?.run();
  return (
    <li className="list-row" data-chosen={isChosen}>
      <button
        type="button"
        ref={isChosen ? bringIntoView : undefined}
        className="choice"
        aria-label={item.label ?? item.value}
        title={warning?.message ?? item.whyNot ?? item.hint}
        aria-current={isChosen}
        onKeyDown={({ key }) => run({ F2: "Rename", Delete: "Delete" }[key])}
        onContextMenu={(event) => {
          if (actions.length > 0) {
            event.preventDefault();
            onMenu(event.clientX, event.clientY);
          }
        }}
        {...rest}
      >
        {item.icon && <Icon name={item.icon} />}
        <span>{item.label ?? item.value}</span>
        <small>{item.hint}</small>
        {item.count !== undefined && <small className="count">× {item.count}</small>}
        {warning && <Icon name="warning" />}
        {item.path && <Onlookers path={item.path} />}
      </button>
      {isChosen && actions.length > 0 && <MenuButton label="More actions" items={actions} />}
    </li>
  );
}
