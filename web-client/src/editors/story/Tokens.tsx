import type { ReactNode } from "react";
import { Icon } from "../../controls";

interface TokensProps {
  of: string;
  names: readonly string[];
  labelOf(name: string): string;
  onRemove(name: string): void;
}

export function Tokens({ of, names, labelOf, onRemove }: TokensProps): ReactNode {
  return (
    names.length > 0 && (
      <div className="parts">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-label={`Remove ${labelOf(name)} from ${of}`}
            onClick={() => onRemove(name)}
          >
            <span>{labelOf(name)}</span>
            <Icon name="close" />
          </button>
        ))}
      </div>
    )
  );
}
