import { createContext, useContext, useSyncExternalStore } from "react";
import type { Role } from "walkon-client";
import { hasRole } from "../connection/roles";
import type { Session, SessionState } from "../connection/session";
import type { Draft } from "../editing/draft";
import type { Reel } from "../reel/reel";
import type { Bench } from "./bench";
import type { Company } from "./company";
import type { Cutting } from "./cutting";
import type { Player } from "./player";
import type { View, ViewState } from "./view";

export interface Studio {
  session: Session;
  view: View;
  player: Player;
  draft: Draft;
  bench: Bench;
  company: Company;
  cutting: Cutting;
  reel: Reel;
}

export const StudioContext = createContext<Studio | null>(null);

/** No change to any of them renders again. */
export function useTools(): Studio {
  const studio = useContext(StudioContext);
  if (!studio) {
    throw new Error("A panel was rendered outside the studio.");
  }
  return studio;
}

/** Those, and the present state of the session and the view. A change to either renders again. */
export function useStudio(): Studio & SessionState & ViewState {
  const studio = useTools();
  const { session, view } = studio;
  return {
    ...studio,
    ...useSyncExternalStore(session.subscribe, session.get),
    ...useSyncExternalStore(view.subscribe, view.get),
  };
}

/** Whether this page has that role, or a higher one. */
export function useRole(least: Role): boolean {
  const { session } = useTools();
  return useSyncExternalStore(session.subscribe, () => hasRole(session.get().you, least));
}

/** Likewise, for a control that acts on the live world: only while that is on view. */
export function useLiveRole(least: Role): boolean {
  const { you, isAway } = useStudio();
  return hasRole(you, least) && !isAway;
}
