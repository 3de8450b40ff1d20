// A take as one animated GLB file.
import { AnimationClip, Group, type KeyframeTrack, type Object3D, Scene } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { type Breakdown, withBreakdown } from "../breakdown";
import type { Effort } from "../effort";
import { checkSceneLength, framesOf, type Made, type Order, type SceneOptions } from "../order";
import { recordCameras } from "./cameras";
import { type Casting, chooseCasting } from "./casting";
import { Costumes } from "./costumes";
import { copyOfSetPiece, solidMeshesIn } from "./meshes";
import { Movables } from "./movables";
import { Character, type Puppet, StandIn } from "./puppets";

/** How often along a shot the set is given detail around the camera. */
const DETAIL_EVERY_TICKS = 40;

export async function makeScene(
  order: Order,
  options: SceneOptions,
  effort: Effort,
): Promise<Made> {
  checkSceneLength(order, options);
  return withBreakdown(order, effort, async (breakdown) => {
    const casting = chooseCasting(order, options, breakdown);
    const scene = Object.assign(new Scene(), { name: order.title });
    const cameras = recordCameras(order, breakdown.setups, options.rate);
    scene.add(await copySet(order, breakdown, effort));
    addGroup(scene, "Cameras").add(...cameras.map(({ node }) => node));
    const puppets = await addPuppets(scene, casting, effort);
    const { count, tickOf } = framesOf(order, options.rate);
    for await (const frame of effort.count("Recording movement", count + 1)) {
      const tableau = breakdown.reenactment.moveTo(tickOf(frame));
      for (const puppet of puppets) {
        puppet.follow(tableau, frame / options.rate);
      }
    }
    const tracks = cameras.flatMap((motion) => motion.finish());
    for await (const index of effort.count("Gathering keys", puppets.length)) {
      tracks.push(...puppets[index].motions.flatMap((motion) => motion.finish()));
    }
    await effort.announce("Writing the file");
    return { blob: await write(scene, tracks), extension: "glb", summary: summaryOf(casting) };
  });
}

function addGroup(scene: Scene, name: string): Group {
  const group = Object.assign(new Group(), { name });
  scene.add(group);
  return group;
}

/** As it stands at the start. */
async function copySet(order: Order, breakdown: Breakdown, effort: Effort): Promise<Group> {
  const { scenery } = breakdown.reenactment.moveTo(order.span.from);
  const places = breakdown.setups.flatMap(({ from, to, poseAt }) =>
    Array.from({ length: Math.ceil((to - from) / DETAIL_EVERY_TICKS) }, (_, step) =>
      poseAt(from + step * DETAIL_EVERY_TICKS),
    ).flatMap(({ eye, focus }) => [eye, focus]),
  );
  await effort.announce("Detailing the set");
  await scenery.detailAround(places, effort.breathe);
  const pieces = solidMeshesIn(scenery.object);
  const set = Object.assign(new Group(), { name: "Set" });
  for await (const index of effort.count("Copying the set", pieces.length)) {
    set.add(copyOfSetPiece(pieces[index], index));
  }
  return set;
}

async function addPuppets(scene: Scene, casting: Casting, effort: Effort): Promise<Puppet[]> {
  const { skinned, standIns } = casting;
  const costumes = new Costumes();
  const movables = new Movables();
  const puppets: Puppet[] = [movables];
  const [characters, crowd] = [addGroup(scene, "Characters"), addGroup(scene, "Stand-ins")];
  scene.add(movables.object);
  for await (const index of effort.count("Dressing characters", skinned.length)) {
    const character = new Character(skinned[index], costumes);
    characters.add(character.object);
    scene.add(character.skin);
    puppets.push(character);
  }
  for await (const index of effort.count("Dressing stand-ins", standIns.length)) {
    const standIn = new StandIn(standIns[index], costumes);
    crowd.add(standIn.object);
    puppets.push(standIn);
  }
  return puppets;
}

async function write(scene: Scene, tracks: KeyframeTrack[]): Promise<Blob> {
  scene.remove(...scene.children.filter((part) => part instanceof Group && !part.children.length));
  // three searches the whole scene for each track's node, unless the root's skeleton knows it.
  const nodes = new Map<string, Object3D>();
  scene.traverse((node) => nodes.set(node.uuid, node));
  Object.assign(scene, { skeleton: { getBoneByName: (uuid: string) => nodes.get(uuid) } });
  const animations = tracks.length > 0 ? [new AnimationClip(scene.name, -1, tracks)] : [];
  const file = await new GLTFExporter().parseAsync(scene, { binary: true, trs: true, animations });
  return new Blob([file as ArrayBuffer], { type: "model/gltf-binary" });
}

function summaryOf({ skinned, standIns, leftOut }: Casting): string {
  const counts = {
    "with skeletons": skinned.length,
    "as stand-ins": standIns.length,
    "left out": leftOut,
  };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([how, count]) => `${count.toLocaleString("en")} ${how}`)
    .join(", ");
}
