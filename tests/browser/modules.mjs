import { join } from "node:path";
import { ROOT, requirePackage } from "../daemon/support.mjs";

/** Compiles some of the web client's files, for tests that need no browser. Each is named after its file. */
export async function importViewerModules(names, folder = "") {
  const { outputFiles } = await requirePackage("esbuild").build({
    stdin: {
      contents: names
        .map((name) => `export * as ${name.split("/").at(-1)} from "${name}";`)
        .join(""),
      resolveDir: join(ROOT, "web-client/src", folder),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  const source = `${outputFiles[0].text}\n//# sourceURL=viewer.js`;
  return import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
}
