import type { Coverage } from "walkon-client";
import { Store } from "../common/store";
import type { Session } from "../connection/session";
import { compile } from "../editing/changes";
import type { Draft } from "../editing/draft";
import type { WorldFile } from "../editing/format";
import type { Listing } from "../proposal/listing";
import type { Reel } from "../reel/reel";
import { type Cut, cutsOf } from "../shots/cuts";
import { coverageOf } from "../shots/entries";
import type { View } from "./view";

export type End = "from" | "to";

/** Shots that this page can look through, and that are not in the world yet. */
export interface Proposal {
  arc: string;
  /** Opens the recording that it was made from, unless that is open. */
  showRecording(): void;
  /** Colleagues may edit the world while it is open. */
  listFor(world: WorldFile): Listing;
}

export interface CuttingState {
  /** The cameras and shots on view. */
  coverage: Required<Coverage>;
  /** Of the run on the timeline. */
  cuts: readonly Cut[];
  /** The camera that the lens view is through. Null is the cut. */
  through: string | null;
  /** The framing of that camera which moving the view changes. */
  adjusting: End | null;
  proposal: Proposal | null;
  /** Whether the open take is seen through the world's cameras as they are now, not its own. */
  isRecut: boolean;
}

const NO_COVERAGE = { cameras: [], shots: [] };

/** Which cameras and shots this page is looking through, in the live world, the past or a take. */
export class Cutting extends Store<CuttingState> {
  private sources: readonly unknown[] = [];
  private seen: { take?: unknown; cameras?: unknown; shots?: unknown } = {};

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly draft: Draft,
    private readonly reel: Reel,
  ) {
    super({
      coverage: NO_COVERAGE,
      cuts: [],
      through: null,
      adjusting: null,
      proposal: null,
      isRecut: false,
    });
    for (const store of [session, draft, reel, this]) {
      store.subscribe(() => this.refresh());
    }
    view.subscribe(() => {
      if (view.get().camera !== "lens" && this.get().adjusting) {
        this.set({ adjusting: null });
      }
    });
  }

  /** A camera, or with null, the cut. */
  lookThrough(through: string | null, adjusting: End | null = null): void {
    this.view.set({ camera: "lens" });
    this.set({ through, adjusting });
  }

  private refresh(): void {
    this.noticeRecutting();
    const { proposal, isRecut } = this.get();
    const { document } = this.draft.get();
    const { marks, mode } = this.reel.get();
    const { world, liveWorld } = this.session.get();
    const isOwn = mode === "take" && !isRecut && !proposal && Boolean(world?.scene.shots?.length);
    const scene = (isOwn ? world : liveWorld)?.scene;
    const file = isOwn ? null : document;
    const sources = [
      marks,
      proposal,
      ...(file ? [file.cameras, file.shots, file.ground] : [scene]),
    ];
    if (sources.every((source, index) => source === this.sources[index])) {
      return;
    }
    this.sources = sources;
    const coverage = file
      ? coverageOf(proposal ? compile(file, proposal.listFor(file).changes)[1] : file)
      : { cameras: scene?.cameras ?? [], shots: scene?.shots ?? [] };
    const isThere = coverage.cameras.some(({ name }) => name === this.get().through);
    this.set({
      coverage,
      cuts: cutsOf({ ...coverage, tick_ms: scene?.tick_ms ?? 1 }, marks),
      ...(!isThere && { through: null, adjusting: null }),
    });
  }

  /** A take opens as it was saved, and an author who then works on the cameras means to see them. */
  private noticeRecutting(): void {
    const { cameras, shots } = this.draft.get().document ?? {};
    const [was, take] = [this.seen, this.reel.get().take?.file];
    this.seen = { take, cameras, shots };
    const isOwnEdit = this.draft.get().letters.length > 0;
    if (take !== was.take) {
      this.set({ isRecut: false });
    } else if (isOwnEdit && (cameras !== was.cameras || shots !== was.shots)) {
      this.set({ isRecut: true });
    }
  }
}
