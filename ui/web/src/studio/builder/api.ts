import { part, request } from "../../api";
import type {
  BuildBatch,
  BuildEstimate,
  BuildReport,
  BuildView,
  BuilderOffer,
  Cap,
  ConceptGraph,
  EstimateAsked,
  NewBuild,
  WorldCard,
} from "../../protocol";

const at = (id: string) => `studio/builds/${part(id)}`;

export const buildApi = {
  offer: () => request<BuilderOffer>("GET", "studio/builder"),
  estimate: (asked: EstimateAsked) =>
    request<BuildEstimate>("POST", "studio/builder/estimate", asked),
  all: () => request<BuildView[]>("GET", "studio/builds"),
  create: (build: NewBuild) => request<BuildView>("POST", "studio/builds", build),
  read: (id: string) => request<BuildView>("GET", at(id)),
  erase: (id: string) => request<BuildView[]>("DELETE", at(id)),
  resume: (id: string, cap: Cap) => request<BuildView>("POST", `${at(id)}/run`, { cap }),
  stop: (id: string) => request<BuildView>("DELETE", `${at(id)}/run`),
  batches: (id: string) => request<BuildBatch[]>("GET", `${at(id)}/batches`),
  graph: (id: string) => request<ConceptGraph>("GET", `${at(id)}/graph`),
  report: (id: string) => request<BuildReport>("GET", `${at(id)}/report`),
  world: (id: string) => request<WorldCard>("POST", `${at(id)}/world`),
};
