/** A sign-in that ends while the page is open. What needed it waits, and so nothing is lost. */

import { Store } from "../store";

export const lapsed = new Store(false);

/** Asks for a sign-in, and resolves once the same user is back. Another gets a fresh page. */
export function signedInAgain(): Promise<void> {
  lapsed.set(true);
  return new Promise((resolve) => {
    const stop = lapsed.subscribe(() => {
      if (lapsed.get()) return;
      stop();
      resolve();
    });
  });
}
