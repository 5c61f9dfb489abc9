import { useEffect, useRef, useState } from "react";
import { Store, remembered, useStore } from "../store";
import { t } from "../text";

/** How many frames of this page run under each key. Their marks are no sign of a hang. */
const here = new Map<string, number>();

const askedForPlain = () => /[?&/]ui=plain(?:[&#]|$)/.test(location.search + location.hash);

/** Whether a world's code may run: as a story's interface, or as one of its panels. */
export class Gate {
  /** `cause` says why it is shut, unless the player shut it. */
  readonly state: Store<{ open: boolean; cause?: string }>;
  private plain;
  /** Set while the code runs. A page that froze never gets to clear it. */
  private running;
  private hung = false;

  constructor(private key: string) {
    this.plain = remembered(`plain.${key}`, false);
    this.running = remembered(`running.${key}`, false);
    const cause = this.running.get() && !here.get(key) ? t.frame.hungBefore : undefined;
    this.state = new Store({ open: !askedForPlain() && !cause && !this.plain.get(), cause });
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
    addEventListener("hashchange", () => askedForPlain() && this.state.set({ open: false }), {
      signal,
    });
    const count = (more: number) => here.set(this.key, (here.get(this.key) ?? 0) + more);
    count(1);
    mark();
    return () => {
      listening.abort();
      count(-1);
      clear();
    };
  }
}

/** Code that failed gets another chance with each new `version` of its world. */
export function useGate(key: string, version: number | undefined) {
  const [gate] = useState(() => new Gate(key));
  const tried = useRef(version);
  useEffect(() => {
    if (version !== (tried.current ?? version) && gate.state.get().cause) gate.choose(true);
    tried.current = version;
  }, [gate, version]);
  return { gate, ...useStore(gate.state) };
}
