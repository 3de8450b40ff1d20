// Times as a timeline writes them.

/** "1:05", or with `decimals`, "1:05.35". Hours come only when there are any. */
export function timecode(seconds: number, decimals = 0): string {
  const unit = 10 ** decimals;
  // Products of ticks fall a hair short of whole numbers.
  const cut = Math.floor(seconds * unit + 1e-6) / unit;
  const [hours, minutes] = [Math.floor(cut / 3600), Math.floor(cut / 60) % 60];
  const rest = (cut % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** Seconds, from "65", "65.5s", "1:05.35" or "1:01:05". */
export function secondsIn(text: string): number | undefined {
  const parts = /^(?:(?:(\d+):)?(\d+):)?(\d+(?:[.,]\d*)?)\s*s?$/.exec(text.trim());
  if (!parts) {
    return undefined;
  }
  const [, hours = "0", minutes = "0", seconds] = parts;
  return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds.replace(",", "."));
}

const RULER_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** The least round interval that is no shorter. */
export function roundInterval(seconds: number): number {
  return (
    RULER_SECONDS.find((round) => round >= seconds) ??
    3600 * 2 ** Math.ceil(Math.log2(seconds / 3600))
  );
}
