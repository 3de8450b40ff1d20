import type { Role } from "walkon-client";

/** Each may do all that those before it may. */
export const ROLES: readonly Role[] = ["viewer", "player", "author"];

export function hasRole(holder: { role: Role } | null, least: Role): boolean {
  return holder !== null && ROLES.indexOf(holder.role) >= ROLES.indexOf(least);
}
