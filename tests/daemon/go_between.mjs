// Stands between clients and a real daemon, and fails on cue as a network or a relay does.
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { requirePackage } from "./support.mjs";

const WebSocket = requirePackage("ws");

export const OWNER_LOST = "the owner has stopped answering";

export async function goBetween(t, daemon) {
  const server = createServer();
  const sockets = new WebSocket.Server({ server });
  const unanswered = new Map();
  let isOwnerLost = false;
  let refusal = "unavailable";
  let trap = null;

  const refuse = (socket, re) => {
    const error = { code: refusal, message: OWNER_LOST };
    socket.send(JSON.stringify({ re, ok: false, error }));
  };
  const between = {
    /** All that clients have asked. */
    requests: [],
    /** Drops every connection. */
    cut() {
      for (const socket of sockets.clients) {
        socket.terminate();
      }
    },
    loseOwner() {
      isOwnerLost = true;
      for (const socket of sockets.clients) {
        socket.send(JSON.stringify({ push: "owner", state: "lost", why: OWNER_LOST }));
        for (const id of unanswered.get(socket)) {
          refuse(socket, id);
        }
      }
    },
    /** As a relay does that starts again while the owner is away. */
    forgetWorlds() {
      refusal = "not_found";
      between.cut();
    },
    regainOwner() {
      isOwnerLost = false;
    },
    /** Lets the daemon store the next edit, and then fails before any client has heard of it. */
    afterNextEdit(fail) {
      trap = fail;
    },
    /** Sends something of its own to every client. */
    inject(message) {
      for (const socket of sockets.clients) {
        socket.send(message);
      }
    },
  };

  server.on("request", (request, response) => {
    if (isOwnerLost && request.url.startsWith("/worlds/")) {
      response.writeHead(503).end(OWNER_LOST);
    } else if (isOwnerLost && request.url === "/worlds") {
      response.end('{"worlds": []}');
    } else {
      const { headers } = request;
      forward(daemon.url + request.url, { headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ).end();
    }
  });
  sockets.on("connection", (near) => {
    const far = new WebSocket(`${daemon.url}/ws`);
    const ids = unanswered.set(near, new Set()).get(near);
    const opened = new Promise((resolve) => far.on("open", resolve));
    for (const socket of [near, far]) {
      socket.on("error", () => undefined);
    }
    near.on("close", () => far.terminate());
    far.on("close", () => near.terminate());
    near.on("message", (data) => {
      const request = JSON.parse(data);
      between.requests.push(request);
      if (isOwnerLost && request.op !== "sign_in") {
        refuse(near, request.id);
      } else {
        ids.add(request.id);
        opened.then(() => far.send(data, { binary: false }));
      }
    });
    far.on("message", (data, binary) => {
      const message = binary ? {} : JSON.parse(data);
      if (message.push === "edit" && trap) {
        far.removeAllListeners("message");
        trap();
        trap = null;
      } else {
        ids.delete(message.re);
        const isWelcome = "cell_m" in message;
        near.send(isWelcome ? JSON.stringify({ ...message, relayed: true }) : data, { binary });
      }
    });
  });

  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => {
    between.cut();
    server.close();
    server.closeAllConnections();
  });
  return Object.assign(between, { url: `http://127.0.0.1:${server.address().port}` });
}
