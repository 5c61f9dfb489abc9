import "@fontsource-variable/literata/opsz.css";
import "@fontsource-variable/literata/opsz-italic.css";
import "./base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Boundary } from "./parts/Boundary";
import { refuseDrops } from "./parts/drops";
import { applyTheme } from "./parts/ThemeToggle";
import { language } from "./text/language";

document.documentElement.lang = language;
applyTheme();
refuseDrops(document);
createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <Boundary>
      <App />
    </Boundary>
  </StrictMode>,
);
