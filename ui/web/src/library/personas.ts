import { useEffect, useState } from "react";
import { failureOf, part, request } from "../api";
import type { Failure, Persona, PersonaCard, PersonaDraft } from "../protocol";
import { Store, useStore } from "../store";

const saved = new Store<PersonaCard[] | null>(null);

async function ask(method: string, path = "", draft?: PersonaDraft) {
  saved.set(await request<PersonaCard[]>(method, `personas${path}`, draft));
}

export function savePersona({ id, ...draft }: PersonaDraft & { id?: string }) {
  return id ? ask("PUT", `/${part(id)}`, draft) : ask("POST", "", draft);
}

export function deletePersona(id: string) {
  return ask("DELETE", `/${part(id)}`);
}

/** The saved personas, which are null until they are first known. */
export function usePersonas() {
  const [failure, setFailure] = useState<Failure | null>(null);
  useEffect(() => void ask("GET").catch((error) => setFailure(failureOf(error))), []);
  return { personas: useStore(saved), failure };
}

export function isSame(saved: Persona, typed: Persona): boolean {
  return saved.name === typed.name.trim() && saved.description === typed.description.trim();
}
