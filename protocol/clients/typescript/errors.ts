import type { Fault } from "./reports.ts";

export type ErrorCode =
  | "bad_request"
  | "unknown_op"
  | "unsupported"
  | "unauthorized"
  | "forbidden"
  | "not_joined"
  | "not_found"
  | "busy"
  | "not_playing"
  | "impossible"
  | "limit"
  | "storage"
  | "invalid"
  | "conflict"
  | "unavailable";

/** The `error` of a reply or a job. */
export interface Failure {
  code: ErrorCode;
  message: string;
  faults?: readonly Fault[];
}

/** The daemon's own refusal of a request, which has changed nothing. */
export class Refused extends Error {
  override readonly name = "Refused";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly faults: readonly Fault[] = [],
  ) {
    super(message);
  }
}

/** There is no answer, so a request that had been sent may or may not have been carried out. */
export class Disconnected extends Error {
  override readonly name = "Disconnected";

  /**
   * What failed is the link; or a relay's link to the daemon that owns the world; or a message, which
   * could not be read.
   */
  constructor(
    message = "The connection to the daemon was lost.",
    readonly kind: "link" | "owner" | "garbled" = "link",
  ) {
    super(message);
  }
}
