import { Group, type Material, Mesh, MeshLambertMaterial } from "three";
import { Operator } from "../camera/operator";
import { type Principal, principalsOf } from "../camera/principals";
import type { Rig } from "../camera/rig";
import { Fades } from "../common/fades";
import { toStage } from "../common/geometry";
import { type ArcRun, isLive } from "../connection/protocol";
import type { World } from "../connection/world";
import { type FigureLook, Figures } from "../figures";
import type { Moment } from "../motion/playback";
import { Poses } from "../motion/poses";
import { Whereabouts } from "../motion/whereabouts";
import { actorLabels, nearestLabels, zoneLabels } from "../overlays/captions";
import { ACCENT } from "../overlays/colors";
import { DroppedProps } from "../overlays/dropped";
import type { Label } from "../overlays/labels";
import { createRing, LevelRings } from "../overlays/rings";
import { createZoneOverlay } from "../overlays/zones";
import { Scenery } from "../set/scenery";
import type { ViewState } from "../studio/view";
import { Things } from "../things/things";
import { Throng } from "../throng/throng";
import { chooseStream, groundInView } from "./coverage";

/** After a jump, long enough for every blend between clips to finish. */
const SETTLE_SECONDS = 2;
const THINNING_SECONDS = 0.3;
const THINNED_OPACITY = 0.25;

/** Everything on stage for one world. */
export class Production {
  readonly object = new Group();
  readonly poses: Poses;
  readonly whereabouts: Whereabouts;
  readonly scenery: Scenery;
  readonly figures: Figures;
  readonly operator: Operator;
  readonly things: Things;
  private readonly throng: Throng;
  private readonly thinning = new Fades(THINNING_SECONDS, (actor, absence) => {
    this.figures.opacities[actor] = 1 - absence * (1 - THINNED_OPACITY);
  });
  private readonly dropped = new DroppedProps();
  private readonly selection = createRing(ACCENT, 0.5, 0.6);
  private readonly levels: LevelRings;
  private readonly zones: Group;
  private readonly zoneNames: readonly Label[];
  private arcs: readonly ArcRun[] = [];
  private principals: readonly Principal[] = [];

  constructor(
    readonly world: World,
    private readonly rig: Rig,
  ) {
    const { scene } = world;
    this.poses = new Poses(world);
    this.whereabouts = new Whereabouts(world, this.poses);
    this.scenery = new Scenery(world);
    this.figures = new Figures(scene.actor_count, (actor) => ({
      name: scene.objects[actor].name,
      look: world.lookOf(actor) as FigureLook,
    }));
    this.things = new Things(world, this.poses, this.scenery.plan);
    this.throng = new Throng(scene.actor_count, this.scenery.plan);
    this.operator = new Operator(rig, world, this.poses, this.scenery);
    this.levels = new LevelRings(scene.actor_count, scene.levels);
    this.zones = createZoneOverlay(scene);
    this.zoneNames = zoneLabels(scene);
    this.object.add(
      this.scenery.object,
      this.figures.object,
      this.throng.object,
      this.dropped.object,
      this.things.object,
    );
    this.object.add(this.zones, this.levels.object, this.selection);
  }

  /** Moves everything on to a moment. Returns whether the picture has changed, or is about to. */
  update(moment: Moment, elapsed: number, arcs: readonly ArcRun[], view: ViewState): boolean {
    const { world, rig, operator, scenery, poses } = this;
    if (arcs !== this.arcs) {
      this.arcs = arcs;
      this.principals = principalsOf(world, arcs);
    }
    const hasMoved = poses.sample(moment) || moment.jumped;
    const isSearching = this.direct(moment, elapsed, view);
    const isReframed = rig.apply(elapsed);
    const isThinning = this.thinning.advance(new Set(operator.blockers()), elapsed);
    if (hasMoved || isReframed || isThinning) {
      this.figures.update(poses, moment.jumped ? SETTLE_SECONDS : moment.seconds, rig.camera);
    }
    this.updateOverlays(view);
    const inView = groundInView(rig.camera, rig.shot, world);
    const changes = [
      hasMoved || isSearching || isReframed || isThinning,
      world.subscription.want(...chooseStream(world, inView, rig.shot)),
      this.throng.update(world.density, inView, poses.area, moment.tick * world.tickSeconds),
      scenery.attend(rig.eye, rig.shot.focus, elapsed),
      scenery.reveal(rig.eye, operator.sights(), elapsed),
      this.dropped.show(world.dropped),
      this.things.update(elapsed),
    ];
    return changes.includes(true);
  }

  labels(view: ViewState): Label[] {
    const selected = this.world.actorNamed(view.selected);
    const actors = actorLabels(this, this.principals, selected, this.rig.eye);
    return view.showsZones
      ? [...actors, ...nearestLabels(this.zoneNames, this.rig.shot.focus)]
      : actors;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.remove(this.figures.object);
    this.figures.dispose();
    this.throng.dispose();
    this.things.dispose();
    this.levels.object.dispose();
    this.object.traverse((part) => {
      if (part instanceof Mesh) {
        part.geometry.dispose();
        disposeMaterial(part.material);
      }
    });
  }

  /** Cues the camera. Returns whether somebody whom it may want is still being looked for. */
  private direct(moment: Moment, elapsed: number, view: ViewState): boolean {
    const { whereabouts, principals } = this;
    const selected = this.world.actorNamed(view.selected);
    const cast = principals.map(({ actor }) => actor);
    const isSearching = whereabouts.track(
      selected === undefined ? cast : [selected, ...cast],
      moment,
    );
    this.operator.update({
      mode: view.camera,
      flight: view.flight,
      followed: selected !== undefined && whereabouts.knows(selected) ? selected : undefined,
      principals: principals.filter(({ actor }) => whereabouts.knows(actor)),
      isStoryPlaying: this.arcs.some(isLive),
      elapsed,
      simulated: moment.seconds,
      jumped: moment.jumped,
    });
    return isSearching;
  }

  private updateOverlays(view: ViewState): void {
    const place = this.poses.placeOf(this.world.idOf(view.selected) ?? -1);
    this.selection.visible = place !== undefined;
    if (place) {
      toStage([...place, 0], this.selection.position);
    }
    this.zones.visible = view.showsZones;
    this.levels.object.visible = view.showsLevels;
    if (view.showsLevels) {
      this.levels.update(this.poses);
    }
  }
}

function disposeMaterial(material: Material): void {
  if (material instanceof MeshLambertMaterial) {
    material.map?.dispose();
    material.aoMap?.dispose();
  }
  material.dispose();
}
