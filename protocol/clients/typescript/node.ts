// The entry for Node, which has no WebSocket of its own before version 22.
import NodeSocket from "ws";
import { Link } from "./link.ts";

// As in a browser, whoever awaits a reply must go on before the next message is handled.
Link.openSocket = (address) =>
  new NodeSocket(address, { allowSynchronousEvents: false, maxPayload: 0 });

export * from "./index.ts";
