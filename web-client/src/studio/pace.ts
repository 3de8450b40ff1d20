// Pausing, stepping and speed: of the live world for an author who is in it, else of this page alone.
import { hasRole } from "../connection/roles";
import type { Studio } from "./context";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

export function paceOf({ session, reel }: Studio): { paused: boolean; speed: number } {
  const { mode, isPlaying, speed } = reel.get();
  return (mode === "live" && session.get().status) || { paused: !isPlaying, speed };
}

function drivesLive({ session, reel }: Studio): boolean {
  return reel.get().mode === "live" && hasRole(session.get().you, "author");
}

export function togglePause(studio: Studio): void {
  const { session, reel } = studio;
  const { paused } = paceOf(studio);
  if (drivesLive(studio)) {
    session.send(paused ? "resume" : "pause");
  } else if (!paused) {
    reel.pause();
  } else if (reel.get().mode !== "live") {
    reel.play();
  }
}

export function stepOn(studio: Studio): void {
  const { session, reel } = studio;
  if (drivesLive(studio)) {
    session.send("step");
  } else if (reel.get().mode !== "live") {
    reel.seek(reel.tick + 1);
  }
}

export function setSpeed(studio: Studio, speed: number): void {
  if (drivesLive(studio)) {
    studio.session.send("speed", { speed });
  } else if (studio.reel.get().mode !== "live") {
    studio.reel.setSpeed(speed);
  }
}

export function shiftSpeed(studio: Studio, direction: 1 | -1): void {
  const now = paceOf(studio).speed;
  const speed =
    direction > 0 ? SPEEDS.find((next) => next > now) : SPEEDS.findLast((next) => next < now);
  setSpeed(studio, speed ?? now);
}
