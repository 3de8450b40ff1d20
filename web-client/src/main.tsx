import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { Session } from "./connection/session";
import { Draft } from "./editing/draft";
import { Reel } from "./reel/reel";
import { Stage } from "./stage/stage";
import { recallAppearance, setAppearance } from "./studio/appearance";
import { Bench } from "./studio/bench";
import { Company } from "./studio/company";
import { StudioContext } from "./studio/context";
import { Cutting } from "./studio/cutting";
import { Player } from "./studio/player";
import { View } from "./studio/view";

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
