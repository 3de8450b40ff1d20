// The fields and the reply of every request. The pages of protocol/ say what each does.
import type { Mind } from "./mind.ts";
import type {
  Chart,
  Fault,
  Grant,
  Inspection,
  Joined,
  ListedToken,
  MapReport,
  Offer,
  Operation,
  PlanReport,
  RehearsalReport,
  Replayed,
  Revision,
  Role,
  TakeNotes,
  TakeSummary,
  Version,
  Watched,
} from "./reports.ts";
import type { Cast, Point } from "./scene.ts";
import type { Level, Status } from "./state.ts";

export type Pace = "creep" | "stroll" | "walk" | "hurry" | "run" | "sprint";

/** As `walkon import` has them. */
export interface MapOptions {
  people?: number;
  in?: string;
  area?: number[];
  tile?: number;
  solid?: string;
}

interface Watch {
  area?: Readonly<Watched["area"]> | "all" | "none";
  rate?: number;
}

interface Join extends Watch {
  world: string;
  stream?: "json" | "packed" | "none";
  trace?: "story" | "all" | "none";
  scene?: boolean;
  protocol?: number;
  author?: string;
  token?: string;
  name?: string;
}

type Nothing = Record<never, never>;
type Tick = { tick: number };
type Job = { job: number };
type Revised = { rev: number; of?: number; warnings?: Fault[] };
type Patch = readonly (Operation | { op: "copy"; from: string; path: string })[];
type AttachedMap = { file: string } & MapOptions;
/** `arc` is a stored arc's name, or an arc as in a world file. */
type Telling = { arc: string | object; name?: string; reset?: boolean };

/** For each op, its fields and then its reply. */
export interface Ops {
  join: [Join, Joined];
  watch: [Watch, Watched];
  play_arc: [Telling, Tick & { arc: string }];
  plan: [Telling, PlanReport];
  command: [
    { event: string; cast?: Cast; with?: object; level?: Level },
    Tick & { ticket: number },
  ];
  stop: [{ arc?: string; actor?: string }, Tick];
  pause: [{ paused?: boolean }, Status];
  resume: [Nothing, Status];
  step: [{ ticks?: number }, Tick];
  speed: [{ speed: number }, Status];
  reset: [{ seed?: number }, Status];
  status: [{ hash?: boolean }, Status & { hash?: string }];
  inspect: [{ object: string }, { object: Inspection }];

  possess: [{ actor: string; keep?: boolean }, Tick];
  release: [{ actor?: string }, Tick];
  walk: [{ actor: string; to?: Point; heading?: number; pace?: Pace }, Tick];
  touch: [{ object: string }, Tick];
  grasp: [{ object: string }, Tick];
  carry: [{ object: string; to: Point }, Tick];
  drop: [{ object: string; at?: Point }, Tick];
  add: [{ thing: string; at: Point }, Tick & { object: string }];
  draw: [{ points: readonly Point[] }, Tick];
  offers: [{ actor: string; object?: string }, Tick & { offers: Offer[] }];
  why: [{ object: string; event?: string }, Tick & { mind: Mind }];

  drive: [{ actor: string; at: Point; velocity?: Point; heading?: number; clip?: string }, Tick];
  stimulus: [{ event: string; by?: string; at?: Point; target?: string; heard?: number }, Tick];
  spawn: [
    { from?: string; actor?: string; at: Point; heading?: number },
    Tick & { object: string },
  ];
  remove: [{ actor: string }, Tick];

  edit: [{ key: string; patch: Patch; base?: number }, Revised];
  rename: [{ key?: string; path: string; to: string }, Revised];
  upload: [{ key?: string; text: string; base?: number }, Revised];
  undo: [{ key?: string }, Revised];
  redo: [{ key?: string }, Revised];
  restore: [{ key?: string; rev?: number; version?: string }, Revised];
  check: [
    { text?: string; patch?: Patch; base?: number },
    { rev: number; faults: Fault[]; warnings: Fault[] },
  ];
  document: [{ since?: number }, { rev: number; document?: object; edits?: Revision[] }];
  download: [{ rev?: number }, { rev: number; text: string }];
  uses: [{ path: string }, { rev: number; uses: string[] }];
  history: [{ before?: number; count?: number }, { rev: number; edits: Revision[] }];
  versions: [Nothing, { rev: number; versions: Version[] }];
  save_version: [{ version: string; rev?: number }, { rev: number }];
  delete_version: [{ version: string }, Nothing];
  resolve: [{ path: string }, Nothing];
  presence: [{ selection?: readonly string[] | null; pointer?: unknown }, Nothing];
  create_world: [
    { world: string; text?: string; map?: AttachedMap; copy?: string },
    { world: string },
  ];
  delete_world: [{ world: string }, Nothing];
  attach: [{ file: string; text: string; append?: boolean }, Nothing];
  read_map: [{ map: AttachedMap }, { report: MapReport; document?: object }];
  replace_ground: [{ map: AttachedMap }, Revised & { kept: string[] }];

  timeline: [{ epoch?: number }, Chart];
  seek: [{ tick?: number; epoch?: number; play?: boolean; speed?: number }, Status];
  branch: [{ tick: number; epoch?: number }, Status];
  replay: [{ tick?: number; epoch?: number }, Job];
  rehearse: [{ arc: string; seeds?: number; first_seed?: number; seconds?: number }, Job];
  cancel: [Job, Nothing];

  save_take: [
    {
      name?: string;
      arc?: string;
      seed?: number;
      seconds?: number;
      from?: number;
      to?: number;
      epoch?: number;
    },
    Job,
  ];
  takes: [Nothing, { takes: TakeSummary[] }];
  take: [{ take: number }, TakeNotes];
  rename_take: [{ take: number; name: string }, TakeNotes];
  delete_take: [{ take: number }, Nothing];
  comment: [
    { take: number; comment?: number; tick?: number; text?: string },
    TakeNotes & { comment: number },
  ];
  delete_comment: [{ take: number; comment: number }, TakeNotes];
  hide: [{ take: number; actor: string; hidden?: boolean }, TakeNotes];

  sign_in: [{ token?: string; name?: string }, { you: Grant }];
  share: [
    { role: Role; world?: string | null; name?: string },
    ListedToken & { token: string; link: string },
  ];
  tokens: [Nothing, { tokens: ListedToken[] }];
  revoke: [{ token_id: number }, { revoked: number }];
}

/** The result of each op that starts a job. */
export interface Jobs {
  rehearse: RehearsalReport;
  replay: Replayed;
  save_take: TakeSummary;
}

export type Op = keyof Ops;
/** Those that make a revision, and that a key makes safe to send again. */
export type KeyedOp = "edit" | "rename" | "upload" | "undo" | "redo" | "restore";
export type Fields<Name extends Op> = Ops[Name][0];
export type Reply<Name extends Op> = Ops[Name][1];

/** The arguments after the op: its fields, which may be left out if none is required. */
export type Given<Each> = Nothing extends Each ? [fields?: Each] : [fields: Each];
