// The PDDL problems that are kept beside the repository, a folder for each domain.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../daemon/support.mjs";

export const PDDL_FOLDER = process.env.WALKON_PDDL ?? join(ROOT, "../shared/data/pddl");

/** Each is `{name, domain, problem}`, with paths. There are none if the folder is absent. */
export function listProblems() {
  const folders = existsSync(PDDL_FOLDER) ? readdirSync(PDDL_FOLDER).sort() : [];
  return folders.flatMap((folder) => {
    const domain = join(PDDL_FOLDER, folder, "domain.pddl");
    const files = existsSync(domain) ? readdirSync(join(PDDL_FOLDER, folder)).sort() : [];
    return files
      .filter((file) => file.endsWith(".pddl") && file !== "domain.pddl")
      .map((file) => ({
        name: `${folder}/${file.slice(0, -".pddl".length)}`,
        domain,
        problem: join(PDDL_FOLDER, folder, file),
      }));
  });
}
