import type { ModelChoice, ModelStatus } from "../protocol";
import { Store } from "../store";
import { modelApi } from "./api";

export const POLL_MS = 600;

export const modelStatus = new Store<ModelStatus | null>(null);

let poll: ReturnType<typeof setTimeout> | undefined;
let asked = 0;
let answered = 0;

function pollWhilePreparing() {
  clearTimeout(poll);
  const model = modelStatus.get();
  if (model?.state === "preparing" || model?.progress) poll = setTimeout(checkModel, POLL_MS);
}

modelStatus.subscribe(pollWhilePreparing);

export async function refreshModel() {
  const mine = ++asked;
  const status = await modelApi.status();
  // An answer that was overtaken may be about another model.
  if (mine < answered) return;
  answered = mine;
  modelStatus.set(status);
}

/** Refreshes in the background, where a failure only means asking again. */
export function checkModel() {
  refreshModel().catch(pollWhilePreparing);
}

export async function chooseModel(choice: ModelChoice) {
  const status = await modelApi.choose(choice);
  answered = ++asked;
  modelStatus.set(status);
}
