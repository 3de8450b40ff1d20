import { pathOf } from "../../editing/json";
import { useSelection } from "../../studio/hooks";

/** The object that is selected, here or in the 3D view. */
export function useSelectedObject(): string | undefined {
  const [section, name] = pathOf(useSelection().at(-1) ?? "");
  return section === "objects" || section === "crowds" ? name : undefined;
}
