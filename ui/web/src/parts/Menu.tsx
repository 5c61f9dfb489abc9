import { ChevronDown, Ellipsis, type LucideIcon } from "lucide-react";
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { IconButton } from "./IconButton";
import "./menu.css";

const GAP = 6;

interface MenuProps {
  label: string;
  /** With null, the button bears the label itself. */
  icon?: LucideIcon | null;
  className?: string;
  children: ReactNode;
}

/** A button that opens a short list of `MenuItem`s, which exist only while it is open. */
export function Menu({ label, icon = Ellipsis, className, children }: MenuProps) {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const opens: ComponentProps<"button"> = {
    className,
    "aria-haspopup": "menu",
    "aria-expanded": !!opener,
    onClick: ({ currentTarget }) => setOpener(opener ? null : currentTarget),
  };
  return (
    <>
      {icon ? (
        <IconButton icon={icon} label={label} {...opens} />
      ) : (
        <button type="button" {...opens}>
          {label}
          <ChevronDown />
        </button>
      )}
      {opener && (
        <List label={label} opener={opener} onClose={setOpener}>
          {children}
        </List>
      )}
    </>
  );
}

export function MenuItem(props: ComponentProps<"button"> & { icon?: LucideIcon }) {
  const { icon: Icon, className = "", children, ...rest } = props;
  return (
    <button type="button" role="menuitem" tabIndex={-1} className={`quiet ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface Props {
  label: string;
  opener: HTMLElement;
  onClose: (opener: null) => void;
  children: ReactNode;
}

function List({ label, opener, onClose, children }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const items = () => [...list.current!.querySelectorAll<HTMLElement>("button:enabled")];

  useLayoutEffect(() => {
    const menu = list.current!;
    menu.showPopover();
    const { top, right, bottom } = opener.getBoundingClientRect();
    const fits = bottom + menu.offsetHeight + 2 * GAP < innerHeight;
    menu.style.top = `${fits ? bottom + GAP : Math.max(top - menu.offsetHeight - GAP, GAP)}px`;
    menu.style.left = `${Math.max(right - menu.offsetWidth, GAP)}px`;
    items()[0]?.focus({ preventScroll: true });
  }, [opener]);

  useEffect(() => {
    const listening = new AbortController();
    const leave = ({ target }: Event) => {
      if (![opener, list.current].some((ours) => ours?.contains(target as Node))) onClose(null);
    };
    for (const type of ["pointerdown", "wheel", "focusin"]) {
      addEventListener(type, leave, { signal: listening.signal, passive: true });
    }
    return () => listening.abort();
  }, [opener, onClose]);

  function close() {
    opener.focus({ preventScroll: true });
    onClose(null);
  }

  function press(event: KeyboardEvent) {
    if (event.key === "Tab") return close();
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const to = moves[event.key];
    if (to !== undefined) all.at(to % all.length)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={list}
      className="menu-list"
      popover="manual"
      role="menu"
      aria-label={label}
      onKeyDown={press}
      onClick={close}
    >
      {children}
    </div>
  );
}
