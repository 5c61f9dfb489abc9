import { api } from "../api";
import type { ModelChoice, ModelStatus } from "../protocol";
import { Store } from "../store";

const POLL_MS = 600;

export const modelStatus = new Store<ModelStatus | null>(null);

let poll: ReturnType<typeof setTimeout> | undefined;
let choices = 0;

function pollWhilePreparing() {
  clearTimeout(poll);
  if (modelStatus.get()?.state === "preparing") poll = setTimeout(checkModel, POLL_MS);
}

modelStatus.subscribe(pollWhilePreparing);

export async function refreshModel() {
  const before = choices;
  const status = await api.model();
  // An answer from before the latest choice is about another model.
  if (before === choices) modelStatus.set(status);
}

/** Refreshes in the background, where a failure only means asking again. */
export function checkModel() {
  refreshModel().catch(pollWhilePreparing);
}

export async function chooseModel(choice: ModelChoice) {
  const status = await api.chooseModel(choice);
  choices += 1;
  modelStatus.set(status);
}
