import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { t } from "../text";
import "./menu.css";

export interface MenuItem {
  icon: LucideIcon;
  label: string;
  act: () => void;
}

const MARGIN = 8;

/** What can be done to the thing of this name. The browser closes it on Escape or a click away. */
export function Menu({ name, items }: { name: string; items: MenuItem[] }) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    if (!open || !menu.current || !opener.current) return;
    const { top, bottom, right } = opener.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = menu.current;
    style.left = `${scrollX + Math.max(MARGIN, right - width)}px`;
    style.top = `${scrollY + (bottom + height + MARGIN < innerHeight ? bottom : top - height)}px`;
    menu.current.querySelector("button")?.focus();
  }, [open]);

  function close() {
    opener.current?.focus();
    menu.current?.hidePopover();
  }

  function move(event: KeyboardEvent) {
    if (event.key === "Tab") return close();
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 };
    if (!(event.key in to)) return;
    event.preventDefault();
    buttons.at(to[event.key as keyof typeof to])?.focus();
  }

  if (!items.length) return null;
  return (
    <>
      <IconButton
        ref={opener}
        icon={Ellipsis}
        label={t.library.more(name)}
        className="quiet shelf-more"
        popoverTarget={id}
        aria-haspopup="menu"
        aria-expanded={open}
      />
      <div
        ref={menu}
        id={id}
        className="shelf-menu"
        popover="auto"
        role="menu"
        aria-label={name}
        onToggle={({ newState }) => setOpen(newState === "open")}
        onKeyDown={move}
      >
        {open &&
          items.map(({ icon: Icon, label, act }) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              className="quiet"
              onClick={() => {
                close();
                act();
              }}
            >
              <Icon />
              {label}
            </button>
          ))}
      </div>
    </>
  );
}
