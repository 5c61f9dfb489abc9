import { lazy } from "react";

export const Form = lazy(() => import("./Form"));
