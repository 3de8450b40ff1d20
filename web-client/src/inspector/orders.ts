import type { Point } from "../common/geometry";
import type { Session } from "../connection/session";
import type { World } from "../connection/world";

export interface Errand {
  event: string;
  role: string;
  parameter: string;
}

/** An event of this world that takes one actor and one point: `GoTo`, if that is such a one. */
export function errandFor(world: World, name: string): Errand | undefined {
  const id = world.actorNamed(name);
  if (id === undefined) {
    return undefined;
  }
  const { events, objects, types } = world.scene;
  const ancestry = [objects[id].type, ...(types[objects[id].type]?.is ?? []), "actor", "any"];
  const errands = Object.entries(events).flatMap(([event, summary]): Errand[] => {
    const roles = Object.entries(summary.roles);
    const params = Object.entries(summary.params);
    if (roles.length !== 1 || params.length !== 1) {
      return [];
    }
    const [[role, { type, passive }]] = roles;
    const [[parameter, parameterType]] = params;
    const fits = !passive && ancestry.includes(type) && parameterType === "point";
    return fits ? [{ event, role, parameter }] : [];
  });
  return errands.find(({ event }) => event === "GoTo") ?? errands[0];
}

export function sendTo(session: Session, actor: string, point: Point): void {
  const { world } = session.get();
  const errand = world && errandFor(world, actor);
  if (errand) {
    const { event, role, parameter } = errand;
    session.send("command", { event, cast: { [role]: actor }, with: { [parameter]: point } });
  }
}
