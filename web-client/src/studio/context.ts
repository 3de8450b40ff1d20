import { createContext, useContext, useSyncExternalStore } from "react";
import { hasRole, type Role } from "../access/roles";
import type { Session, SessionState } from "../connection/session";
import type { Player } from "../play/player";
import type { View, ViewState } from "./view";

export interface Studio {
  session: Session;
  view: View;
  player: Player;
}

export const StudioContext = createContext<Studio | null>(null);

/** The session and the view, and their present state. A change to either renders again. */
export function useStudio(): Studio & SessionState & ViewState {
  const studio = useContext(StudioContext);
  if (!studio) {
    throw new Error("A panel was rendered outside the studio.");
  }
  const { session, view } = studio;
  return {
    ...studio,
    ...useSyncExternalStore(session.subscribe, session.get),
    ...useSyncExternalStore(view.subscribe, view.get),
  };
}

/** Whether this page has that role, or a higher one. */
export function useRole(least: Role): boolean {
  return hasRole(useStudio().you, least);
}
