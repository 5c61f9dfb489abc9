import { FileDown, type LucideIcon } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { carriesFiles } from "../parts/drops";
import type { WorldCard } from "../protocol";
import { t } from "../text";
import { bringIn } from "./arrivals";
import "./importing.css";

export function PickFiles(props: { icon: LucideIcon; label: string; into?: WorldCard }) {
  const { icon: Icon, label, into } = props;
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className={into ? "quiet pick" : "pick"}
        onClick={() => picker.current?.click()}
      >
        <Icon />
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          bringIn([...(target.files ?? [])], into);
          // Otherwise the same file could not be picked again.
          target.value = "";
        }}
      />
    </>
  );
}

/** Takes files dropped anywhere. On an element with `data-world`, they are for that world. */
export function useDrops(worlds: WorldCard[] | undefined) {
  const [over, setOver] = useState<{ into?: WorldCard } | null>(null);

  useEffect(() => {
    function worldAt({ target }: DragEvent) {
      const holder = target instanceof Element ? target.closest("[data-world]") : null;
      return worlds?.find((w) => !w.play_only && w.id === holder?.getAttribute("data-world"));
    }
    function hover(event: DragEvent) {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      event.dataTransfer!.dropEffect = "copy";
      const into = worldAt(event);
      setOver((was) => (was && was.into === into ? was : { into }));
    }
    function drop(event: DragEvent) {
      setOver(null);
      if (carriesFiles(event)) bringIn([...event.dataTransfer!.files], worldAt(event));
    }
    const listening = new AbortController();
    addEventListener("dragover", hover, listening);
    addEventListener("drop", drop, listening);
    addEventListener("dragleave", (event) => event.relatedTarget ?? setOver(null), listening);
    return () => listening.abort();
  }, [worlds]);

  return over;
}

export function DropSign({ into }: { into?: WorldCard }) {
  return (
    <div className="drop-sign">
      <p>
        <FileDown />
        {into ? t.imports.dropInto(into.name) : t.imports.drop}
      </p>
    </div>
  );
}
