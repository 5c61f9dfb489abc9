import { FilePenLine, ListTree, type LucideIcon, X } from "lucide-react";
import { Suspense, useEffect, useState } from "react";
import { Boundary } from "../../parts/Boundary";
import { IconButton } from "../../parts/IconButton";
import { Loading } from "../../parts/Screens";
import { useStore } from "../../store";
import { t } from "../../text";
import { useMediaQuery } from "../../useMediaQuery";
import { s } from "../words";
import { useBench } from "./bench";
import { Header } from "./Header";
import { useHabits } from "./habits";
import { PANES, type PaneId } from "./panes";
import { Parts } from "./Parts";
import { Questions } from "./Questions";
import { Work } from "./Work";
import "./editor.css";

export function Frame() {
  const bench = useBench();
  const pane = useStore(bench.pane);
  const column = useStore(bench.column);
  const narrow = useMediaQuery("(width < 48rem)");
  const wide = useMediaQuery("(width >= 70rem)");
  const beside = wide || column === "pane" ? pane : null;
  const [opened, setOpened] = useState<PaneId[]>([]);
  if (pane && !opened.includes(pane)) setOpened([...opened, pane]);
  useHabits();

  // On a phone, what had the focus has just been hidden.
  useEffect(() => {
    const hidden = !document.activeElement?.checkVisibility();
    if (narrow && hidden) document.querySelector<HTMLElement>(".bench > main")?.focus();
  }, [column, narrow]);

  function close() {
    bench.pane.set(null);
    bench.column.set("work");
    document.getElementById(`to-${pane}`)?.focus();
  }

  return (
    <div className="bench" data-column={column} data-pane={beside ?? undefined}>
      <Header />
      <Parts />
      <Work />
      <aside aria-label={pane ? s.panes[pane] : undefined} hidden={!beside}>
        {opened.map((id) => {
          const { Pane } = PANES[id]!;
          return (
            <div key={id} className="bench-pane" hidden={id !== pane}>
              <header>
                <h2>{s.panes[id]}</h2>
                <IconButton icon={X} label={t.close} onClick={close} />
              </header>
              <div>
                <Boundary>
                  <Suspense fallback={<Loading />}>
                    <Pane />
                  </Suspense>
                </Boundary>
              </div>
            </div>
          );
        })}
      </aside>
      <div className="bench-rail" role="group" aria-label={s.views}>
        {narrow && (
          <>
            <Stop
              icon={ListTree}
              label={s.parts}
              on={column === "parts"}
              onClick={() => bench.column.set("parts")}
            />
            <Stop
              icon={FilePenLine}
              label={s.write}
              on={column === "work"}
              onClick={() => bench.column.set("work")}
            />
          </>
        )}
        {(Object.keys(s.panes) as PaneId[]).map(
          (id) =>
            PANES[id] && (
              <Stop
                key={id}
                id={`to-${id}`}
                icon={PANES[id].icon}
                label={s.panes[id]}
                on={id === beside}
                onClick={id === beside && !narrow ? close : () => bench.showPane(id)}
              />
            ),
        )}
      </div>
      <Questions />
    </div>
  );
}

function Stop(props: {
  id?: string;
  icon: LucideIcon;
  label: string;
  on: boolean;
  onClick: () => void;
}) {
  const { icon: Icon, label, on, ...rest } = props;
  return (
    <button className="quiet" aria-pressed={on} {...rest}>
      <Icon />
      {label}
    </button>
  );
}
