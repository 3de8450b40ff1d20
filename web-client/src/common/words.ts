/** "PickUpWallet" and "pick_up_wallet" are both "Pick up wallet". */
export function inWords(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

export function timeAgo(seconds: number): string {
  if (seconds < 2) {
    return "just now";
  }
  return seconds < 100 ? `${Math.round(seconds)} s ago` : `${Math.round(seconds / 60)} min ago`;
}
