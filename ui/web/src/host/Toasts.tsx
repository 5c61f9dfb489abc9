import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../parts/IconButton";
import { Notices } from "../play/Step";
import { Store, useStore } from "../store";
import { t } from "../text";
import type { Toast } from "./bridge";

const MOST_SHOWN = 4;
const SHORTEST_MS = 4000;
const MS_A_CHARACTER = 60;

export class Toaster {
  readonly shown = new Store<Toast[]>([]);

  show = (toast: Toast) => {
    const others = this.shown.get().filter(({ text }) => text !== toast.text);
    this.shown.set([...others, toast].slice(-MOST_SHOWN));
    setTimeout(() => this.dismiss(toast), SHORTEST_MS + toast.text.length * MS_A_CHARACTER);
  };

  dismiss(toast: Toast) {
    this.shown.set(this.shown.get().filter((other) => other !== toast));
  }
}

export function useToaster() {
  return useState(() => new Toaster())[0];
}

export function Toasts({ toaster }: { toaster: Toaster }) {
  return (
    <div className="toasts" role="status">
      {useStore(toaster.shown).map((toast) => (
        <div key={toast.text}>
          <Notices notices={[{ title: "", ...toast, image: "", early: false }]} />
          <IconButton icon={X} label={t.dismiss} onClick={() => toaster.dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
