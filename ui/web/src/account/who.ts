/** Who is at this browser. Nothing of one user stays in it for the next. */

import { request } from "../api";
import type { Account } from "../protocol";
import { href } from "../route";
import { Store, forgetAllBut, remembered, useStore } from "../store";
import { lapsed } from "./lapse";

/** How this device looks and sounds, which tells nothing of anyone. */
const IMPERSONAL =
  /^(user|language|theme|textScale|coloursDialogue|muted|voices|volume(\.\w+)?|speech\.(rate|replies))$/;

export const account = new Store<Account | null>(null);

/** Whose things the browser's storage holds. Those from before there was a login are the owner's. */
const holder = remembered<string | null>("user", null);

/** With no login, everyone is. */
export const isOwner = (known = account.get()) => !known || known.user?.role === "owner";

export const useIsOwner = () => isOwner(useStore(account));

/** A guest has no library to go back to. */
export const useIsGuest = () => useStore(account)?.user?.role === "guest";

/** With a library come models, of which the server tells nobody else. */
export const hasLibrary = (known: Account | null) => !!known?.user && known.user.role !== "guest";

/** Only loading the page again is sure to empty its memory. */
export function startAfresh(at = href.library) {
  history.replaceState(null, "", at);
  location.reload();
}

function handTo(user: string | null): boolean {
  const forgot = forgetAllBut(IMPERSONAL);
  holder.set(user);
  return forgot;
}

/** Returns false if the page is being loaded again, for someone new. */
export function become(next: Account, at = location.hash): boolean {
  const { user, has_login } = next;
  const before = account.get()?.user;
  if (!user) {
    if (before) lapsed.set(true);
    else account.set(next);
    return true;
  }
  if (has_login) {
    if (holder.get() === null && user.role === "owner") holder.set(user.id);
    const forgot = holder.get() !== user.id && handTo(user.id);
    const replaces = before && before.id !== user.id;
    if (forgot || replaces) {
      startAfresh(replaces ? href.library : at);
      return false;
    }
  }
  account.set(next);
  lapsed.set(false);
  return true;
}

export async function askWho() {
  become(await request<Account>("GET", "account"));
}

export async function signOut() {
  await request("POST", "account/sign-out");
  handTo(null);
  startAfresh();
}

/** Tabs share one sign-in, so this one follows when another signs out or changes user. */
export function followOtherTabs() {
  return holder.subscribe(() => {
    const user = account.get()?.user;
    if (user && holder.get() !== user.id) startAfresh();
  });
}
