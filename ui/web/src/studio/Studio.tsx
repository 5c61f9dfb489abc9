import { type ComponentType, lazy } from "react";
import type { StudioRoute } from "../route";
import "./studio.css";

const Home = lazy(() => import("./home/Home"));

const SCREENS: Partial<Record<StudioRoute["screen"], ComponentType<{ id: string }>>> = {
  studio: lazy(() => import("./editor/Editor")),
  build: lazy(() => import("./builder/Build")),
  notes: lazy(() => import("./notes/Notes")),
  book: lazy(() => import("./desk/Book")),
};

export default function Studio({ screen, id }: StudioRoute) {
  const Screen = screen === "studio" && !id ? undefined : SCREENS[screen];
  return Screen ? <Screen key={id} id={id} /> : <Home />;
}
