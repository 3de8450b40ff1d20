// What the tests of editing share.
let keyCount = 0;

export const add = (path, value) => ({ op: "add", path, value });
export const replace = (path, value) => ({ op: "replace", path, value });
export const remove = (path) => ({ op: "remove", path });

/** Resolves with the reply, whatever it says. */
export const tryEdit = (client, patch, fields = {}) =>
  client.ask("edit", { key: `key-${++keyCount}`, patch: [patch].flat(), ...fields });

/** Resolves with the revision. */
export const edit = async (client, patch, fields = {}) =>
  (await client.must("edit", { key: `key-${++keyCount}`, patch: [patch].flat(), ...fields })).rev;

export const documentOf = async (daemon, world) =>
  (await fetch(`${daemon.url}/worlds/${encodeURIComponent(world)}`)).json();

/** Applies the patch of a revision, as a client does to keep its copy. */
export function applyRevision(document, { patch }) {
  const root = { "": document };
  for (const { op, path, value } of patch) {
    const steps = path.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = steps.pop();
    const holder = steps.reduce((inner, step) => inner[step], root);
    if (Array.isArray(holder)) {
      holder.splice(
        last,
        op === "add" ? 0 : 1,
        ...(op === "remove" ? [] : [structuredClone(value)]),
      );
    } else if (op === "remove") {
      delete holder[last];
    } else {
      holder[last] = structuredClone(value);
    }
  }
  return root[""];
}
