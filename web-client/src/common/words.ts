/** "PickUpWallet" and "pick_up_wallet" are both "Pick up wallet". */
export function inWords(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const UNITS = [
  ["s", 1],
  ["min", 60],
  ["h", 3600],
  ["days", 86400],
] as const;

export function timeAgo(seconds: number): string {
  if (seconds < 2) {
    return "just now";
  }
  const [unit, length] = UNITS.findLast(([, length]) => seconds >= 1.67 * length) ?? UNITS[0];
  return `${Math.round(seconds / length)} ${unit} ago`;
}

export function sizeInWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
