/** What a sandbox takes away and a world's code expects, and what it leaves and should not. */

import { STORAGE_LIMIT } from "../host/wire";
import { explain } from "./errors";
import { type Line, Refusal } from "./line";

function replace(owner: object, name: string, value: unknown) {
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

function storage(pairs: Map<string, string>, keep: (key: string, value: string | null) => void) {
  const methods = {
    get length() {
      return pairs.size;
    },
    key: (n: number) => [...pairs.keys()][n] ?? null,
    getItem: (key: unknown) => pairs.get(String(key)) ?? null,
    setItem(key: unknown, value: unknown) {
      const [name, text] = [String(key), String(value)];
      if (pairs.get(name) === text) return;
      if (JSON.stringify([...new Map(pairs).set(name, text)]).length > STORAGE_LIMIT) {
        const message = `A world can store ${STORAGE_LIMIT} characters, and no more.`;
        throw new DOMException(message, "QuotaExceededError");
      }
      pairs.set(name, text);
      keep(name, text);
    },
    removeItem: (key: unknown) => void (pairs.delete(String(key)) && keep(String(key), null)),
    clear: () => [...pairs.keys()].forEach(methods.removeItem),
  };
  // Its keys are properties too.
  return new Proxy(methods, {
    get: (_, key) => (Reflect.get(methods, key) as unknown) ?? pairs.get(String(key)),
    set: (_, key, value) => (methods.setItem(key, value), true),
    deleteProperty: (_, key) => (methods.removeItem(key), true),
    ownKeys: () => [...pairs.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      pairs.has(String(key))
        ? { value: pairs.get(String(key)), enumerable: true, configurable: true }
        : undefined,
  });
}

/** A sandbox drops a form before its handler hears of it, and a link would end the frame. */
function click(event: MouseEvent) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  if (event.target.closest("a[href]:not([href^='#'])")) event.preventDefault();
  const submitter = event.target.closest<HTMLButtonElement>("button, input");
  if (submitter?.type !== "submit" || !submitter.form) return;
  event.preventDefault();
  submit(submitter.form, submitter);
}

/** Enter presses a form's button. With none, it submits the form itself. */
function enter(event: KeyboardEvent) {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!(target instanceof HTMLInputElement) || !target.form) return;
  if (target.form.querySelector("[type=submit], button:not([type])")) return;
  event.preventDefault();
  submit(target.form, null);
}

function submit(form: HTMLFormElement, submitter: HTMLElement | null) {
  if (!form.noValidate && !form.reportValidity()) return;
  form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
}

/** A page reached over plain HTTP from another device has none of its own. */
function randomUUID() {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => {
    const [random] = crypto.getRandomValues(new Uint8Array(1));
    return (place === "x" ? random! % 16 : 8 + (random! % 4)).toString(16);
  });
}

export function installShims(line: Line, local: [string, string][]) {
  for (const name of Object.getOwnPropertyNames(window)) {
    if (/^(webkit|moz)?RTC/.test(name)) Reflect.deleteProperty(window, name);
  }
  const keep = (key: string, value: string | null) => void line.ask("write", "local", key, value);
  replace(window, "localStorage", storage(new Map(local), keep));
  replace(
    window,
    "sessionStorage",
    storage(new Map(), () => undefined),
  );
  replace(navigator, "clipboard", { writeText: (text: string) => line.ask("copy", String(text)) });
  replace(crypto, "randomUUID", randomUUID);
  replace(window, "alert", (text: string) => line.tell("toast", String(text)));
  addEventListener("click", click);
  addEventListener("keydown", enter);

  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
    const media = effectiveDirective === "img-src" || effectiveDirective === "media-src";
    if (media && blockedURI.startsWith("https:")) line.tell("remote");
  });
  // A fault in a click or a timer leaves the rest working, so it is only mentioned.
  addEventListener("error", ({ error }) => {
    if (error) line.tell("toast", explain(error), "error");
  });
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof Refusal) event.preventDefault();
    else line.tell("toast", explain(event.reason), "error");
  });
}
