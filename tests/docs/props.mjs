// What a page takes for granted, and is too large or too alive to lie in props/.
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { makeCertificate } from "../daemon/certificates.mjs";
import { Client, ROOT } from "../daemon/support.mjs";

export const SENATE_SQUARE = join(ROOT, "../shared/data/maps/helsinki-senate-square.geojson");

async function storeTake(reader) {
  const client = await Client.connect(await reader.daemon());
  await client.must("join", { world: "market", name: "Ann", area: "none" });
  await client.must("save_take", { name: "Wide", arc: "thief_caught", seconds: 10 });
  await client.push("job", ({ state }) => state === "done");
  await client.close();
}

/** Resolves with false, and skips the test, if something that the command needs is not at hand. */
export async function supplyProps(command, reader, t) {
  if (command.includes("fullchain.pem")) {
    const { cert, key } = makeCertificate("manual");
    copyFileSync(cert, reader.path("fullchain.pem"));
    copyFileSync(key, reader.path("privkey.pem"));
  }
  if (command.startsWith("mkdir tests/release/")) {
    reader.copy("tests/release/0.1", "tests/release/0.1");
  }
  if (command.startsWith("walkon backup")) {
    await reader.daemon();
  }
  if (command.startsWith("walkon takes")) {
    await storeTake(reader);
  }
  if (command.includes("senate-square.geojson")) {
    if (!existsSync(SENATE_SQUARE)) {
      t.skip("../shared/data/maps is absent");
      return false;
    }
    copyFileSync(SENATE_SQUARE, reader.path("senate-square.geojson"));
  }
  return true;
}
