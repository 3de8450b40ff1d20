import type { Client, Joined, Watched } from "walkon-client";
import { type Bounds, isSameBounds, snap } from "../common/geometry";

/** The area and rate of this page's frames. It asks for one change at a time. */
export class Subscription {
  area: Bounds;
  rate: number;
  private cellMetres: number;
  private awaits: "reply" | "frame" | null = null;

  constructor(
    private readonly client: Pick<Client, "watch">,
    joined: Watched & Pick<Joined, "cell_m">,
  ) {
    this.area = boundsFrom(joined);
    this.rate = joined.rate;
    this.cellMetres = joined.cell_m;
  }

  /** The area must lie on the ground. Returns whether a frame of it is still to come. */
  want(wanted: Bounds, rate: number): boolean {
    const area = snap(wanted, this.cellMetres);
    const isMet = isSameBounds(area, this.area) && rate === this.rate;
    if (!isMet && this.awaits !== "reply") {
      this.awaits = "reply";
      // If the link is lost, joining again makes a new subscription.
      this.ask(area, rate).catch(() => undefined);
    }
    return this.awaits !== null;
  }

  /** As the daemon does after an edit: the same ground in other cells, and all of it stays all. */
  regrid(cellMetres: number, oldGround: Bounds, ground: Bounds): void {
    const isAll = isSameBounds(this.area, snap(oldGround, this.cellMetres));
    this.area = snap(isAll ? ground : this.area, cellMetres);
    this.cellMetres = cellMetres;
  }

  noteFrame(): void {
    if (this.awaits === "frame") {
      this.awaits = null;
    }
  }

  private async ask({ left, bottom, right, top }: Bounds, rate: number): Promise<void> {
    const watched = await this.client.watch({ area: [left, bottom, right, top], rate });
    this.area = boundsFrom(watched);
    this.rate = watched.rate;
    this.awaits = "frame";
  }
}

function boundsFrom({ area: [left, bottom, right, top] }: Watched): Bounds {
  return { left, bottom, right, top };
}
