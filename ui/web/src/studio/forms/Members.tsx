import { ArrowDown, ArrowUp, ChevronRight, Copy, Plus, Trash2 } from "lucide-react";
import { useId, useRef, useState } from "react";
import { fold } from "../../fold";
import { IconButton } from "../../parts/IconButton";
import { Menu, MenuItem } from "../../parts/Menu";
import type { JsonValue } from "../../protocol";
import { t } from "../../text";
import { useBench, useDraft } from "../editor/bench";
import { Control } from "./Control";
import { NameBox } from "./controls";
import { Faults, Fields, Meaning, type Placed } from "./Field";
import { gist } from "./gist";
import { blank } from "./layouts";
import { asText, items, mapping, useArrival, useSpot } from "./spot";
import { f, labelOf } from "./words";

type Key = string | number;
const PAGE = 100;
const SEARCHED_FROM = 8;

/** A mapping by id, or a list of parts. One member is open at a time. */
export function Members({ shape, at, titled = true }: Placed & { titled?: boolean }) {
  const { apply } = useDraft();
  const bench = useBench();
  const { value, problems } = useSpot(at);
  const [open, setOpen] = useState<Key | null>(null);
  const [fresh, setFresh] = useState<Key | null>(null);
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(PAGE);
  // A renamed member keeps its fields on the page, and so the focus that is in them.
  const [aliases, setAliases] = useState(new Map<Key, Key>());
  const aliasOf = (key: Key) => aliases.get(key) ?? key;
  const item = shape.item!;
  const isList = shape.kind === "list";
  const members: [Key, JsonValue][] = isList
    ? [...items(value).entries()]
    : Object.entries(mapping(value));
  const label = labelOf(shape);
  useArrival(at, ([key]) => key !== undefined && setOpen(key));

  function show(key: Key | null) {
    setOpen(key);
    bench.mark(key === null ? [] : [...at, key]);
  }

  function add(like?: JsonValue, stem = String(at.at(-1)).replace(/ies$/, "y").replace(/s$/, "")) {
    const taken = new Set(members.map(([key]) => key));
    let number = 1;
    while (taken.has(`${stem}_${number}`)) number++;
    const key = isList ? members.length : `${stem}_${number}`;
    const value = like ?? blank(item);
    void apply([isList ? { op: "insert", at, value } : { op: "put", at: [...at, key], value }]);
    show(key);
    setFresh(key);
  }

  async function rename(from: Key, to: string) {
    setAliases(new Map(aliases).set(to, aliasOf(from)).set(from, aliasOf(to)));
    show(to);
    if (await apply([{ op: "rename", at: [...at, from], to }])) show(from);
  }

  const wanted = fold(search.trim());
  const found = members.filter(
    ([key, member]) => !wanted || key === open || fold(`${key} ${asText(member)}`).includes(wanted),
  );
  const places = new Map(members.map(([key], place) => [key, place]));
  return (
    <section className="form-members" aria-label={label}>
      <header>
        {titled && <h3>{label}</h3>}
        {members.length >= SEARCHED_FROM && (
          <input
            type="search"
            aria-label={f.search(label)}
            placeholder={f.search(label)}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        )}
        <button type="button" aria-label={f.addTo(label)} onClick={() => add()}>
          <Plus />
          {f.add}
        </button>
      </header>
      {!members.length && <Meaning shape={shape} />}
      <Faults problems={problems.filter((each) => each.at.length === at.length)} />
      {members.length > 0 && (
        <ul className="form-list">
          {found
            .filter(([key], place) => place < most || key === open)
            .map(([key, member]) => (
              <Member
                key={aliasOf(key)}
                shape={item}
                at={[...at, key]}
                place={places.get(key)!}
                count={members.length}
                open={key === open}
                fresh={key === fresh}
                isTaken={(name) => places.has(name)}
                onRename={(to) => void rename(key, to)}
                onShow={show}
                onSettled={() => setFresh(null)}
                onCopy={() => add(member, String(key))}
              />
            ))}
        </ul>
      )}
      {wanted && !found.length && <p className="hint">{f.noMatch}</p>}
      {found.length > most && (
        <button type="button" className="quiet" onClick={() => setMost(most + PAGE)}>
          {f.showMore(t.number(found.length - most))}
        </button>
      )}
    </section>
  );
}

interface MemberProps extends Placed {
  place: number;
  count: number;
  open: boolean;
  /** It has just been added, and takes the focus. */
  fresh: boolean;
  isTaken: (name: string) => boolean;
  onRename: (name: string) => void;
  onShow: (key: Key | null) => void;
  onSettled: () => void;
  onCopy: () => void;
}

function Member(props: MemberProps) {
  const { shape, at, place, count, open, fresh, onShow, onSettled, onCopy, ...naming } = props;
  const { apply, tokens } = useDraft();
  const { value, problems, set } = useSpot(at);
  const row = useRef<HTMLLIElement>(null);
  const id = useId();
  const key = at.at(-1)!;
  const isItem = typeof key === "number";
  const { title, about } = gist(shape, key, value);
  useArrival(at, (rest) => rest.length || row.current?.scrollIntoView({ block: "nearest" }));

  function appear(element: HTMLLIElement | null) {
    row.current = element;
    const first = fresh && element?.querySelector<HTMLInputElement>("input, textarea, select");
    if (!first) return;
    first.focus();
    first.select?.();
    onSettled();
  }

  function move(to: number) {
    void apply([{ op: "move", at, to }]);
    if (isItem) onShow(open ? to : null);
  }

  function remove() {
    set(undefined);
    if (open || isItem) onShow(null);
  }

  if (shape.kind !== "part") {
    return (
      <li ref={appear} className="form-pair fields">
        <NameBox name={title} aria-label={f.id} {...naming} />
        <Control shape={shape} at={at} kept aria-label={title} />
        <IconButton icon={Trash2} label={f.remove(title)} onClick={remove} />
        <Faults problems={problems} />
      </li>
    );
  }
  const cost = shape.path === "entries.ID" ? tokens.entries[key] : undefined;
  const worst = problems.find((each) => each.severity === "error") ?? problems[0];
  return (
    <li ref={appear} className={open ? "open" : ""}>
      <div className="form-head">
        <button
          type="button"
          className="quiet"
          aria-expanded={open}
          onClick={() => onShow(open ? null : key)}
        >
          <ChevronRight />
          <b>{title}</b>
          <span className="hint">{about}</span>
          {worst && <span className={`form-mark ${worst.severity}`}>{f[worst.severity]}</span>}
          {cost !== undefined && tokens.always.includes(String(key)) && (
            <span className="form-mark">{f.always}</span>
          )}
          {cost !== undefined && <span className="form-cost">{f.tokens(t.number(cost))}</span>}
        </button>
        <Menu label={f.menu(title)}>
          <MenuItem icon={Copy} onClick={onCopy}>
            {f.duplicate}
          </MenuItem>
          <MenuItem icon={ArrowUp} disabled={!place} onClick={() => move(place - 1)}>
            {f.up}
          </MenuItem>
          <MenuItem icon={ArrowDown} disabled={place === count - 1} onClick={() => move(place + 1)}>
            {f.down}
          </MenuItem>
          <MenuItem icon={Trash2} onClick={remove}>
            {f.delete}
          </MenuItem>
        </Menu>
      </div>
      {open && (
        <Fields shape={shape} at={at}>
          {!isItem && (
            <div className="form-field">
              <label htmlFor={id}>{f.id}</label>
              <NameBox id={id} name={key} {...naming} />
            </div>
          )}
        </Fields>
      )}
    </li>
  );
}
