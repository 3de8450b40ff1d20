import { createRoot } from "react-dom/client";
import { Session } from "./connection/session";
import { Bench } from "./editing/bench";
import { Draft } from "./editing/draft";
import { Player } from "./play/player";
import { Cutting } from "./shots/cutting";
import { Stage } from "./stage/stage";
import { App } from "./studio/App";
import { recallAppearance, setAppearance } from "./studio/appearance";
import { StudioContext } from "./studio/context";
import { View } from "./studio/view";
import { Reel } from "./timeline/reel";
import { Company } from "./together/company";

function addLayer(className: string): HTMLElement {
  return document.body.appendChild(Object.assign(document.createElement("div"), { className }));
}

const query = new URLSearchParams(location.search);
const wanted = query.get("world");
const session = new Session(wanted, query.has("worlds"));
const view = new View();
const draft = new Draft(session, wanted);
const bench = new Bench(session, view, draft);
const company = new Company(session, bench);
const reel = new Reel(session);
const cutting = new Cutting(session, view, draft, reel);
const studio = {
  cutting,
  session,
  view,
  draft,
  bench,
  company,
  reel,
  player: new Player(session, view),
};
const panels = addLayer("studio");
const stage = Stage.open(addLayer("stage"), studio);

setAppearance(recallAppearance());
createRoot(panels).render(
  <StudioContext value={studio}>
    <App stage={stage} />
  </StudioContext>,
);
session.start();
