import { part, request } from "../api";
import type {
  AidCard,
  ModelChoice,
  ModelStatus,
  ModelTrial,
  NamedChoice,
  Preferences,
  RoleCard,
  SavedSettings,
} from "../protocol";

export const modelApi = {
  status: () => request<ModelStatus>("GET", "model"),
  choose: (choice: ModelChoice) => request<ModelStatus>("PUT", "model", choice),
  list: (choice: ModelChoice) => request<string[]>("POST", "model/list", choice),
  test: (choice: ModelChoice) => request<ModelTrial>("POST", "model/test", choice),
};

const settings = request<SavedSettings>;

export const settingsApi = {
  read: () => settings("GET", "settings"),
  save: (named: NamedChoice) => settings("PUT", "settings/connections", named),
  remove: (name: string) => settings("DELETE", `settings/connections?name=${part(name)}`),
  assign: (role: RoleCard["id"], connection: string | null) =>
    settings("PUT", `settings/roles/${role}`, { connection }),
  fallBackOn: (connection: string | null) => settings("PUT", "settings/fallback", { connection }),
  switch: (aid: AidCard["id"], setting: AidCard["chosen"]) =>
    settings("PUT", `settings/aids/${aid}`, { setting }),
  prefer: (changes: Partial<Preferences>) => settings("PATCH", "settings/narration", { changes }),
};
