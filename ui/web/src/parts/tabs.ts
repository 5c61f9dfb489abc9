import type { KeyboardEvent } from "react";

/** The `onKeyDown` of a tab list, which may lie across or down. */
export function stepTabs(event: KeyboardEvent) {
  const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=tab]")];
  const at = tabs.indexOf(event.target as HTMLElement);
  const [back, on] = [at - 1, (at + 1) % tabs.length];
  const to = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: -1 }[
    event.key
  ];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to)!.focus();
  tabs.at(to)!.click();
}
