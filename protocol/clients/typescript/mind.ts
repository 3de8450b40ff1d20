// The daemon's answer to `why`.

export interface Opinion {
  trait: number;
  change: number;
  opinion: number;
}

export interface Acquaintance {
  name: string;
  /** Seconds. */
  ago: number;
  opinions: Record<string, Opinion>;
  deeds: { event: string; ago: number }[];
}

export interface Weighed {
  name: string;
  kind: "reaction" | "episode";
  title?: string;
  level: string;
  motive?: string;
  status: "running" | "waiting" | "ready" | "resting" | "outranked" | "unmet";
  other?: string;
  why?: string;
}

export interface Passage {
  kind: "and" | "or" | "leaf";
  title?: string;
  event?: string;
  before?: string;
  after?: string;
  status: "pending" | "begun" | "done" | "failed";
  /** Set on the node that runs now. */
  phase?: "before" | "event" | "after";
  children?: Passage[];
}

export interface Episode {
  name: string;
  title?: string;
  status: "running" | "waiting" | "interrupted" | "cleaning_up";
  tree: Passage;
}

export interface BehaviorNode {
  label: string;
  active: boolean;
  children?: BehaviorNode[];
}

export interface Mind {
  name: string;
  sight: { range: number; angle: number };
  sees: string[];
  knows: Acquaintance[];
  motives: { name: string; strength: number }[];
  weighed: Weighed[];
  episodes: Episode[];
  tree: BehaviorNode | null;
  event?: { event: string; can: boolean; why?: string };
}
