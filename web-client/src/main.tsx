import { createRoot } from "react-dom/client";
import { Session } from "./connection/session";
import { Stage } from "./stage/stage";
import { App } from "./studio/App";
import { StudioContext } from "./studio/context";
import { View } from "./studio/view";

function addLayer(className: string): HTMLElement {
  return document.body.appendChild(Object.assign(document.createElement("div"), { className }));
}

const session = new Session(new URLSearchParams(location.search).get("world"));
const view = new View();
const panels = addLayer("studio");
const stage = Stage.open(addLayer("stage"), session, view);

createRoot(panels).render(
  <StudioContext value={{ session, view }}>
    <App stage={stage} />
  </StudioContext>,
);
session.start();
