// Bringing a colleague's changes into a text that is being typed in.

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** The lines from `from` up to `to` of one text become `lines`. */
interface Hunk {
  from: number;
  to: number;
  lines: readonly string[];
}

function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}

/** Splits at a line that each side has just once, until there is none. */
function compare(old: readonly string[], now: readonly string[], offset = 0): Hunk[] {
  const [head, tail] = sharedEnds(old, now);
  const [gone, come] = [old, now].map((lines) => lines.slice(head, lines.length - tail));
  const [inGone, inCome] = [gone, come].map(placesOfUnique);
  const anchors = gone.filter(
    (line) => inGone.get(line) !== null && (inCome.get(line) ?? null) !== null,
  );
  const from = offset + head;
  if (anchors.length === 0) {
    return gone.length + come.length > 0 ? [{ from, to: from + gone.length, lines: come }] : [];
  }
  const anchor = anchors[anchors.length >> 1];
  const [left, right] = [gone.indexOf(anchor), come.indexOf(anchor)];
  return [
    ...compare(gone.slice(0, left), come.slice(0, right), from),
    ...compare(gone.slice(left + 1), come.slice(right + 1), from + left + 1),
  ];
}

/** Null for a line that is there more than once. */
function placesOfUnique(lines: readonly string[]): Map<string, number | null> {
  const places = new Map<string, number | null>();
  for (const [index, line] of lines.entries()) {
    places.set(line, places.has(line) ? null : index);
  }
  return places;
}

function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) {
    head++;
  }
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) {
    tail++;
  }
  return [head, tail];
}

/** Each as narrow as can be, so that a caret on a changed line stays where it is. */
function splicesBetween(base: string, now: string): Splice[] {
  const lines = linesOf(base);
  const starts = [0];
  for (const line of lines) {
    starts.push((starts.at(-1) ?? 0) + line.length);
  }
  return compare(lines, linesOf(now)).map((hunk) => {
    const [from, to, insert] = [starts[hunk.from], starts[hunk.to], hunk.lines.join("")];
    const [head, tail] = sharedEnds(base.slice(from, to), insert);
    return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
  });
}

/**
 * What `theirs` has changed in `base`, as splices of `mine`. Where both have changed one place,
 * differently, `mine` is left as it is and the result is not clean.
 */
export function merge(
  base: string,
  mine: string,
  theirs: string,
): { splices: Splice[]; isClean: boolean } {
  const own = splicesBetween(base, mine);
  const splices: Splice[] = [];
  let isClean = true;
  for (const { from, to, insert } of splicesBetween(base, theirs)) {
    const rival = own.find((other) => touches(base, other, { from, to }));
    const shift = own
      .filter((other) => other.to <= from)
      .reduce((sum, other) => sum + other.insert.length - (other.to - other.from), 0);
    if (rival) {
      isClean &&= rival.from === from && rival.to === to && rival.insert === insert;
    } else {
      splices.push({ from: from + shift, to: to + shift, insert });
    }
  }
  return { splices, isClean };
}

/** Two changes to one number or name clash, though they be to different letters of it. */
function touches(
  base: string,
  a: Pick<Splice, "from" | "to">,
  b: Pick<Splice, "from" | "to">,
): boolean {
  const [start, end] = [Math.min(a.to, b.to), Math.max(a.from, b.from)];
  return end <= start || !/[,\n]/.test(base.slice(start, end));
}
