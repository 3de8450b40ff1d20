import type { ReactNode } from "react";
import { Icon } from "./Button";

interface SearchBarProps {
  label: string;
  placeholder?: string;
  query: string;
  onChange(query: string): void;
  onEnter(): void;
  /** Beside the field. */
  children?: ReactNode;
}

export function SearchBar(props: SearchBarProps): ReactNode {
  const { label, placeholder = "Search", query, onChange, onEnter, children } = props;
  return (
    <div className="search-bar">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={placeholder}
        value={query}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key, nativeEvent }) =>
          key === "Enter" && !nativeEvent.isComposing && onEnter()
        }
      />
      {children}
    </div>
  );
}
