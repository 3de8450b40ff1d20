import type { Chart } from "walkon-client";
import type { Session } from "../connection/session";

const MIN_GAP_MS = 400;
const NEWS = ["arcs", "scene", "status", "trace", "edit"];

/** Asks for a branch's marks again whenever they may have changed, though never in a rush. */
export class Survey {
  private isAsking = false;
  private isStale = false;

  /** `epoch` gives the branch that is looked into, or nothing in the live world. */
  constructor(
    private readonly session: Session,
    private readonly epoch: () => number | undefined,
    private readonly hear: (chart: Chart) => void,
  ) {
    session.onPush(({ push }) => NEWS.includes(push) && void this.refresh());
  }

  async refresh(): Promise<void> {
    this.isStale = true;
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    while (this.isStale) {
      const epoch = this.epoch();
      // No push tells a page in the past what the live world is adding.
      this.isStale = epoch !== undefined;
      const asked = this.session.link.request("timeline", { epoch });
      const chart = await asked.catch(() => null);
      if (chart && epoch === this.epoch()) {
        this.hear(chart);
      }
      await new Promise((resolve) => setTimeout(resolve, MIN_GAP_MS));
    }
    this.isAsking = false;
  }
}
