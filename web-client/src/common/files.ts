/** Hands a file, or a text of JSON, to the browser as a download. */
export function saveFile(name: string, content: string | Blob): void {
  const type = typeof content === "string" ? "application/json" : content.type;
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** A file may be UTF-8 or UTF-16. Any other is refused, since its accents would be lost unseen. */
export async function readFile(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isLittle = bytes[0] === 0xff || bytes[1] === 0;
  const isBig = bytes[0] === 0xfe || bytes[0] === 0;
  const encoding = isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`The text of ${file.name} is neither UTF-8 nor UTF-16. Save it as UTF-8.`);
  }
}
