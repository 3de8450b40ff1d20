/** Each may do all that those before it may. */
export const ROLES = ["viewer", "player", "author"] as const;

export type Role = (typeof ROLES)[number];

/** What a token allows. */
export interface Grant {
  /** 0 where the daemon needs no token. */
  token_id: number;
  role: Role;
  /** Null for all. */
  world: string | null;
  name: string | null;
}

export function hasRole(holder: { role: Role } | null, least: Role): boolean {
  return holder !== null && ROLES.indexOf(holder.role) >= ROLES.indexOf(least);
}
