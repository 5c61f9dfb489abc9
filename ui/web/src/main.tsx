import "@fontsource-variable/literata/opsz.css";
import "@fontsource-variable/literata/opsz-italic.css";
import "./base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Entrance } from "./account/Entrance";
import { App } from "./App";
import { StandIn } from "./model/StandIn";
import { Boundary } from "./parts/Boundary";
import { refuseDrops } from "./parts/drops";
import { applyLook } from "./settings/look";
import { OpenSettings } from "./settings/opening";
import { language } from "./text/language";

document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
applyLook();
refuseDrops(document);
createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <Boundary>
      <Entrance>
        <App />
        <StandIn />
        <OpenSettings />
      </Entrance>
    </Boundary>
  </StrictMode>,
);
