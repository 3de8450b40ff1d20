// Self-signed certificates for loopback.
import { execFileSync } from "node:child_process";
import { scratchPath } from "./support.mjs";

export function makeCertificate(name) {
  const [cert, key] = [scratchPath(`${name}.crt`), scratchPath(`${name}.key`)];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=walkon";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"];
  const files = ["-out", cert, "-keyout", key];
  execFileSync("openssl", [...request.split(" "), ...names, ...files], { stdio: "pipe" });
  return { cert, key };
}
