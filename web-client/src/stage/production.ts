import { Group, type Material, Mesh, MeshLambertMaterial } from "three";
import { Operator } from "../camera/operator";
import { type Principal, principalsOf } from "../camera/principals";
import type { Rig } from "../camera/rig";
import { toStage } from "../common/geometry";
import { type ArcRun, isLive } from "../connection/protocol";
import type { World } from "../connection/world";
import { type FigureLook, Figures } from "../figures";
import type { Moment } from "../motion/playback";
import { Poses } from "../motion/poses";
import { actorLabels, zoneLabels } from "../overlays/captions";
import { ACCENT } from "../overlays/colors";
import { DroppedProps } from "../overlays/dropped";
import type { Label } from "../overlays/labels";
import { createRing, LevelRings } from "../overlays/rings";
import { createZoneOverlay } from "../overlays/zones";
import { Scenery } from "../set/scenery";
import type { ViewState } from "../studio/view";

/** After a jump, long enough for every blend between clips to finish. */
const SETTLE_SECONDS = 2;

/** Everything on stage for one world. */
export class Production {
  readonly object = new Group();
  readonly poses: Poses;
  readonly scenery: Scenery;
  readonly figures: Figures;
  readonly operator: Operator;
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
    const actors = scene.objects.slice(0, scene.actor_count);
    this.poses = new Poses(world);
    this.scenery = new Scenery(world);
    this.figures = new Figures(
      actors.map(({ name }, id) => ({ name, look: world.lookOf(id) as FigureLook })),
    );
    this.operator = new Operator(rig, world, this.poses, this.scenery);
    this.levels = new LevelRings(scene.actor_count, scene.levels);
    this.zones = createZoneOverlay(scene);
    this.zoneNames = zoneLabels(scene);
    this.object.add(this.scenery.object, this.figures.object, this.dropped.object);
    this.object.add(this.zones, this.levels.object, this.selection);
  }

  /** Moves everything on to a moment. Returns whether the picture has changed. */
  update(moment: Moment, elapsed: number, arcs: readonly ArcRun[], view: ViewState): boolean {
    const { world, rig, operator } = this;
    if (arcs !== this.arcs) {
      this.arcs = arcs;
      this.principals = principalsOf(world, arcs);
    }
    this.poses.sample(moment);
    operator.update({
      mode: view.camera,
      homeRequests: view.homeRequests,
      followed: world.actorNamed(view.selected),
      principals: this.principals,
      isStoryPlaying: arcs.some(isLive),
      elapsed,
      simulated: moment.seconds,
      jumped: moment.jumped,
    });
    const changes = [
      moment.jumped || moment.seconds > 0,
      rig.apply(elapsed),
      this.scenery.reveal(rig.eye, operator.sights(), elapsed),
      this.dropped.show(world.dropped),
    ];
    this.figures.update(this.poses, moment.jumped ? SETTLE_SECONDS : moment.seconds, rig.camera);
    this.updateOverlays(view);
    return changes.includes(true);
  }

  labels(view: ViewState): Label[] {
    const selected = this.world.actorNamed(view.selected);
    const actors = actorLabels(this, this.principals, selected, this.rig.eye);
    return view.showsZones ? [...actors, ...this.zoneNames] : actors;
  }

  dispose(): void {
    this.object.removeFromParent();
    this.object.remove(this.figures.object);
    this.figures.dispose();
    this.levels.object.dispose();
    this.object.traverse((part) => {
      if (part instanceof Mesh) {
        part.geometry.dispose();
        disposeMaterial(part.material);
      }
    });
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
