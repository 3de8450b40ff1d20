import type { Group } from "three";
import { type ArcRun, isLive } from "walkon-client";
import { type CameraMode, Operator } from "../camera/operator";
import { type Principal, principalsOf } from "../camera/principals";
import type { Rig } from "../camera/rig";
import { Fades } from "../common/fades";
import type { Moment } from "../connection/playback";
import type { SessionState } from "../connection/session";
import type { World } from "../connection/world";
import type { Hand } from "../hand/hand";
import { GestureMarks } from "../hand/marks";
import { Whereabouts } from "../motion/whereabouts";
import { SightCone } from "../overlays/cone";
import type { Label } from "../overlays/labels";
import { Markers } from "../overlays/markers";
import { LevelRings } from "../overlays/rings";
import { SelectionMarks } from "../overlays/selection";
import { createZoneOverlay } from "../overlays/zones";
import type { ViewState } from "../studio/view";
import { Throng } from "../throng/throng";
import { actorLabels, nearestLabels, zoneLabels } from "./captions";
import { chooseStream, groundInView } from "./streaming";
import { SETTLE_SECONDS, Tableau } from "./tableau";
import type { Viewfinder } from "./viewfinder";

const THINNING_SECONDS = 0.3;
const THINNED_OPACITY = 0.25;
const REBUILDING_SECONDS = 1;

/** Everything on the studio's stage for one world: its tableau, the camera and the overlays. */
export class Production extends Tableau {
  readonly whereabouts: Whereabouts;
  readonly operator: Operator;
  readonly markers: Markers;
  readonly selection: SelectionMarks;
  /** The actor whose eyes the camera is in, who is not drawn. */
  unseen: number | undefined;
  private readonly cone: SightCone;
  private readonly gestures: GestureMarks;
  private readonly throng: Throng;
  private readonly thinning = new Fades(THINNING_SECONDS, (actor, absence) => {
    this.figures.opacities[actor] = actor === this.unseen ? 0 : 1 - absence * (1 - THINNED_OPACITY);
  });
  private readonly levels: LevelRings;
  private readonly zones: Group;
  private readonly zoneNames: readonly Label[];
  private isUnposed: boolean;
  private arcs: readonly ArcRun[] = [];
  private principals: readonly Principal[] = [];

  constructor(
    world: World,
    private readonly rig: Rig,
    private readonly hand: Hand,
    private readonly viewfinder: Viewfinder,
    /** That of the same world before an edit, which is still to be disposed of. */
    earlier: Production | null,
  ) {
    super(world, earlier);
    const { scene } = world;
    this.whereabouts = new Whereabouts(world, this.poses);
    this.isUnposed = this.figures !== earlier?.figures;
    this.unseen = this.isUnposed ? undefined : earlier?.unseen;
    this.markers = new Markers(world, this.poses);
    this.selection = new SelectionMarks(world, this.poses);
    this.cone = new SightCone(world, this.poses);
    this.gestures = new GestureMarks(world);
    this.throng = new Throng(scene.actor_count, this.scenery.plan);
    this.operator = new Operator(rig, world, this.poses, this.scenery);
    this.levels = new LevelRings(scene.actor_count, scene.levels);
    this.zones = createZoneOverlay(scene);
    this.zoneNames = zoneLabels(scene);
    this.object.add(this.throng.object, this.zones, this.levels.object, this.cone.object);
    this.object.add(this.markers.object, this.selection.object, this.gestures.object);
    if (earlier) {
      this.operator.takeOver(earlier.operator);
      earlier.thinning.advance(new Set(), THINNING_SECONDS);
      // So that what was in detail a moment ago does not flash up coarse.
      this.scenery.attend(rig.eye, rig.shot.focus, REBUILDING_SECONDS);
    }
  }

  /** Moves everything on to a moment. Returns whether the picture has changed, or is about to. */
  update(moment: Moment, elapsed: number, state: SessionState, view: ViewState): boolean {
    const { arcs } = state;
    const { world, rig, operator, scenery, poses } = this;
    if (arcs !== this.arcs) {
      this.arcs = arcs;
      this.principals = principalsOf(world, arcs);
    }
    const hasMoved = poses.sample(moment) || moment.jumped;
    this.viewfinder.update(moment, this, this.whereabouts);
    const isSearching = this.direct(moment, elapsed, state, view);
    const hasVanished = this.hideViewer(view);
    const isReframed = rig.apply(elapsed);
    const isThinning = this.thinning.advance(new Set(operator.blockers()), elapsed);
    if (hasMoved || isReframed || isThinning || hasVanished) {
      const seconds = moment.jumped || this.isUnposed ? SETTLE_SECONDS : moment.seconds;
      this.figures.update(poses, seconds, rig.camera);
      this.isUnposed = false;
    }
    this.updateOverlays(state, view);
    const inView = groundInView(rig.camera, rig.shot, world);
    const changes = [
      hasMoved || isSearching || isReframed || isThinning || this.viewfinder.gizmos.hasChanged,
      world.subscription.want(...chooseStream(world, inView, rig.shot)),
      this.throng.update(world.density, inView, poses.area, moment.tick * world.tickSeconds),
      scenery.attend(rig.eye, rig.shot.focus, elapsed),
      scenery.reveal(rig.eye, operator.sights(), elapsed),
      this.moveThings(elapsed),
      this.gestures.update(moment.tick * world.tickSeconds, this.hand),
    ];
    return changes.includes(true);
  }

  labels(state: SessionState, view: ViewState): Label[] {
    const actors = [
      ...this.viewfinder.gizmos.labels(),
      ...actorLabels(this, this.whereabouts, this.principals, state, view, this.rig.eye),
    ];
    return view.showsZones
      ? [...actors, ...nearestLabels(this.zoneNames, this.rig.shot.focus)]
      : actors;
  }

  override dispose(): void {
    this.throng.dispose();
    this.levels.object.dispose();
    super.dispose();
  }

  /** Cues the camera. Returns whether somebody whom it may want is still being looked for. */
  private direct(
    moment: Moment,
    elapsed: number,
    { played }: SessionState,
    view: ViewState,
  ): boolean {
    const { whereabouts, principals } = this;
    const own: Partial<Record<CameraMode, string | null>> = { play: played, eyes: view.eyesOf };
    const name = view.camera in own ? (own[view.camera] ?? null) : view.selected;
    const subject = this.world.actorNamed(name);
    const followed = this.viewfinder.followed.flatMap((each) => this.world.actorNamed(each) ?? []);
    const cast = [...followed, ...principals.map(({ actor }) => actor)];
    const isSearching = whereabouts.track(
      subject === undefined ? cast : [subject, ...cast],
      moment,
    );
    this.operator.update({
      mode: view.camera,
      flight: view.flight,
      followed: subject !== undefined && whereabouts.knows(subject) ? subject : undefined,
      headHeight: subject === undefined ? 0 : this.figures.headHeight(subject),
      isPlayed: name === played,
      principals: principals.filter(({ actor }) => whereabouts.knows(actor)),
      isStoryPlaying: this.arcs.some(isLive),
      elapsed,
      simulated: moment.seconds,
      jumped: moment.jumped,
    });
    return isSearching;
  }

  /** Returns whether it is somebody else now. */
  private hideViewer({ camera, eyesOf }: ViewState): boolean {
    const previous = this.unseen;
    this.unseen = camera === "eyes" ? this.world.actorNamed(eyesOf) : undefined;
    if (previous !== undefined) {
      this.figures.opacities[previous] = 1;
    }
    if (this.unseen !== undefined) {
      this.figures.opacities[this.unseen] = 0;
    }
    return this.unseen !== previous;
  }

  private updateOverlays(state: SessionState, view: ViewState): void {
    this.markers.update(state, view);
    this.cone.show(view.camera === "eyes" ? null : view.sighting);
    this.zones.visible = view.showsZones;
    this.levels.object.visible = view.showsLevels;
    if (view.showsLevels) {
      this.levels.update(this.poses);
    }
  }
}
