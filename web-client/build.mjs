// Bundles the studio into one folder of static files: node build.mjs [OUTPUT_DIRECTORY [DEPFILE]]
import "./packages.mjs";
import { copyFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { licensesOf } from "./licenses.mjs";

// A static import would be looked for before it has been installed.
const { build } = await import("esbuild");

const here = fileURLToPath(new URL(".", import.meta.url));
const [output = join(here, "../build/web"), depfile] = process.argv.slice(2);

// Meson's folder is ours alone. Chunks are named by their content, so old ones would pile up there.
if (depfile) {
  rmSync(output, { recursive: true, force: true });
}

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: resolve(output),
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

// Engines fetch these from the daemon.
for (const name of ["rig.json", "clips.json"]) {
  copyFileSync(join(here, "../protocol", name), join(output, name));
}

// A module that its package turns off for browsers is listed too, under a name that is no file's.
const sources = Object.keys(metafile.inputs)
  .map((path) => resolve(here, path))
  .filter(existsSync);
writeFileSync(join(output, "licenses.txt"), licensesOf(sources));
if (depfile) {
  const escaped = sources.map((path) => path.replace(/[ #]/g, "\\$&").replace(/\$/g, "$$$$"));
  writeFileSync(depfile, `${output}: ${escaped.join(" ")}\n`);
}
