import { useState } from "react";
import { Store, remembered, useStore } from "../store";
import { t } from "../text";

/** Whether a world's code may run: as a story's interface, or as one of its panels. */
export class Gate {
  /** `cause` says why it is shut, unless the player shut it. */
  readonly state: Store<{ open: boolean; cause?: string }>;
  private plain;
  /** Set while the code runs. A page that froze never gets to clear it. */
  private running;
  private hung = false;

  constructor(key: string) {
    this.plain = remembered(`plain.${key}`, false);
    this.running = remembered(`running.${key}`, false);
    const asked = /[?&/]ui=plain(?:[&#]|$)/.test(location.search + location.hash);
    const cause = this.running.get() ? t.frame.hungBefore : undefined;
    this.state = new Store({ open: !asked && !cause && !this.plain.get(), cause });
  }

  choose = (open: boolean) => {
    this.hung = false;
    this.running.set(false);
    this.plain.set(!open);
    this.state.set({ open });
  };

  fail = (cause: string, hung = false) => {
    this.hung = hung;
    this.state.set({ open: false, cause });
  };

  /** Marks the code as running until the returned function is called. */
  watch(): () => void {
    // A hidden tab may be discarded without a word, and that is no hang.
    const mark = () => this.running.set(!document.hidden);
    const clear = () => this.running.set(this.hung);
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", mark, { signal });
    addEventListener("pageshow", mark, { signal });
    addEventListener("pagehide", clear, { signal });
    mark();
    return () => {
      listening.abort();
      clear();
    };
  }
}

export function useGate(key: string) {
  const [gate] = useState(() => new Gate(key));
  return { gate, ...useStore(gate.state) };
}
