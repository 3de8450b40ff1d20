// The motives that a character can have.
import type { Option } from "../../controls";
import { entriesOf, listOf } from "../../editing/format";
import { useCatalogue, useSection } from "../../studio/hooks";

/** Murray's, which need no declaring. */
const MOTIVES: Readonly<Record<string, string>> = {
  abasement: "to give in",
  achievement: "to get things done",
  affiliation: "to be with others",
  aggression: "to fight",
  autonomy: "to go one's own way",
  counteraction: "to make up for a failure",
  defendance: "to justify oneself",
  deference: "to follow a better",
  dominance: "to be in charge",
  exhibition: "to be noticed",
  harmavoidance: "to keep safe",
  infavoidance: "to save face",
  nurturance: "to help",
  order: "to keep things tidy",
  play: "to have fun",
  rejection: "to shut others out",
  sentience: "to enjoy the senses",
  sex: "to court",
  succorance: "to be looked after",
  understanding: "to find out",
};

/** With those that the world declares by listing them. */
export function useMotives(): Option[] {
  const owners = [...useCatalogue().types, ...entriesOf(useSection("objects"))];
  const declared = owners.flatMap(([, { motives }]) => listOf(motives));
  const names = new Set([...Object.keys(MOTIVES), ...declared]);
  return [...names]
    .sort()
    .map((value) => ({ value, hint: Object.hasOwn(MOTIVES, value) ? MOTIVES[value] : undefined }));
}
