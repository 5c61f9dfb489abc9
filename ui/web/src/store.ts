import { useSyncExternalStore } from "react";

/** A value that lives outside React, and that components can watch. */
export class Store<T> {
  private listeners = new Set<() => void>();

  constructor(private value: T) {}

  get = () => this.value;

  set(value: T) {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** It survives a reload where the browser allows storage, and lasts the visit where not. */
class Remembered<T> extends Store<T> {
  constructor(
    private key: string,
    private usual: T,
  ) {
    super(usual);
    this.read();
    globalThis.addEventListener?.("storage", (event) => event.key === key && this.read());
  }

  private read() {
    try {
      super.set((JSON.parse(localStorage.getItem(this.key) ?? "null") as T | null) ?? this.usual);
    } catch {
      // Storage is forbidden or damaged: the value in hand stands.
    }
  }

  override set(value: T) {
    super.set(value);
    const json = JSON.stringify(value);
    try {
      if (json === JSON.stringify(this.usual)) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, json);
    } catch {
      // Storage is forbidden or full.
    }
  }
}

const PREFIX = "taleloom.";
const known = new Map<string, unknown>();

export function remembered<T>(name: string, usual: T): Store<T> {
  if (!known.has(name)) known.set(name, new Remembered(PREFIX + name, usual));
  return known.get(name) as Store<T>;
}

/** Empties the browser's storage, and not the stores in memory. Returns whether anything went. */
export function forgetAllBut(names: RegExp): boolean {
  try {
    const keys = Object.keys(localStorage).filter(
      (key) => key.startsWith(PREFIX) && !names.test(key.slice(PREFIX.length)),
    );
    for (const key of keys) localStorage.removeItem(key);
    return keys.length > 0;
  } catch {
    // Storage is forbidden, and so holds nothing.
    return false;
  }
}
