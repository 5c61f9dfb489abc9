import type { ComponentType } from "react";
import type { SectionId } from "../editor/sections";

/** A section with no form opens in the source. */
export const FORMS: Partial<Record<SectionId, ComponentType>> = {};
