import { ArrowLeft, Download } from "lucide-react";
import { Fragment, useCallback, useEffect, useRef, useState } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { WikiIndex, WikiLine, WikiSource, WikiSpan } from "../../protocol";
import { useLoaded } from "../../useLoaded";
import type { NotesApi } from "./api";
import { addressOf, type Desk } from "./useNotes";
import { kindName, n, relationName } from "./words";

const TYPING_MS = 200;
const PARTS = { rules: "rule", claims: "claim", events: "event", knowledge: "knowledge" } as const;
const STANCES = { true: "knows", secret: "secret", belief: "believes" } as const;

type Lines = Pick<WikiIndex, keyof typeof PARTS>;

interface Props extends Where {
  api: Pick<NotesApi, "wiki" | "page"> & { download?: string };
  /** It is read again when this changes. */
  version: number | string;
}

export function Wiki({ desk, page }: { desk: Desk; page: string }) {
  const { id, confirmed, pending } = desk.notes;
  if (!confirmed) {
    const to = pending ? "review" : "sources";
    return (
      <div className="notes-empty">
        <p>{n.wiki.empty}</p>
        <a className="button primary" href={addressOf(id, to)}>
          {n.goTo[to]}
        </a>
      </div>
    );
  }
  const link = (page: string) => addressOf(id, "wiki", page);
  return <Pages api={desk.api} version={desk.version} link={link} page={page} />;
}

/** The wiki of any ledger. */
export function Pages(props: Props) {
  const [typed, setTyped] = useState("");
  const { api, page } = props;
  if (page) return <Page key={page} {...props} />;
  return (
    <div className="wiki">
      <div className="fields wiki-tools">
        <input
          type="search"
          aria-label={n.wiki.search}
          placeholder={n.wiki.search}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {api.download && (
          <a className="button" href={api.download} download>
            <Download />
            {n.wiki.download}
          </a>
        )}
      </div>
      <Index {...props} typed={typed} />
    </div>
  );
}

function Index({ api, version, link, typed }: Props & { typed: string }) {
  const [query, setQuery] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { value, failure } = useLoaded(
    useCallback(() => api.wiki(query), [api, query]),
    version,
  );
  if (!value) return failure ? <Trouble failure={failure} /> : <Loading />;
  const { entries } = value;

  return (
    <>
      {[...new Set(entries.map(({ kind }) => kind))].map((kind) => (
        <section key={kind}>
          <h2 className="eyebrow">{kindName(kind)}</h2>
          <ul className="wiki-entries">
            {entries
              .filter((each) => each.kind === kind)
              .map(({ id, name, about }) => (
                <li key={id}>
                  <a href={link(id)} dir="auto">
                    <b>{name}</b> <span className="hint">{about}</span>
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
      <Sections lines={value} link={link} page="" />
      {Object.values(value).every((part: unknown[]) => !part.length) && (
        <p className="notes-empty" role="status">
          {n.wiki.nothingFound}
        </p>
      )}
    </>
  );
}

function Page({ api, version, link, page }: Props) {
  const { value, failure } = useLoaded(
    useCallback(() => api.page(page), [api, page]),
    version,
  );
  const heading = useRef<HTMLHeadingElement>(null);
  const name = value?.name;
  useEffect(() => heading.current?.focus(), [name]);

  return (
    <article className="wiki wiki-page">
      <a className="button quiet" href={link("")}>
        <ArrowLeft />
        {n.wiki.index}
      </a>
      {!value && (failure ? <Trouble failure={failure} /> : <Loading />)}
      {value && (
        <>
          <header>
            <p className="eyebrow">{kindName(value.kind)}</p>
            <h2 ref={heading} tabIndex={-1} dir="auto">
              {value.name}
            </h2>
            {value.aliases.length > 0 && (
              <p className="hint">{n.also(value.aliases.join(n.comma))}</p>
            )}
            <p dir="auto">
              <Spans spans={value.about} link={link} page={page} />
            </p>
            <Cited source={value.source} />
          </header>
          <Sections lines={value} link={link} page={page} />
        </>
      )}
    </article>
  );
}

/** The address of each page, and the one that is open, to which nothing links. */
interface Where {
  link: (page: string) => string;
  page: string;
}

function Sections({ lines, ...where }: Where & { lines: Lines }) {
  const Heading = where.page ? "h3" : "h2";
  return Object.entries(PARTS).map(([part, sort]) => {
    const own = lines[part as keyof Lines];
    return (
      own.length > 0 && (
        <section key={part}>
          <Heading className="eyebrow">{n.sorts[sort]}</Heading>
          <ul className="wiki-lines">
            {own.map((line, at) => (
              <Line key={at} line={line} held={sort === "knowledge"} {...where} />
            ))}
          </ul>
        </section>
      )
    );
  });
}

function Line({ line, held, ...where }: Where & { line: WikiLine; held: boolean }) {
  const Words = line.ended ? "s" : "span";
  const stance = STANCES[line.standing];
  return (
    <li>
      <p dir="auto">
        <Words>
          {line.subject && <Spans spans={[line.subject]} {...where} />}{" "}
          {line.relation && <span className="notes-relation">{relationName(line.relation)}</span>}{" "}
          <Spans spans={line.text} {...where} />
        </Words>
      </p>
      {(held || line.people.length > 0) && (
        <p className="hint">
          {held && (
            <b data-stance={stance}>
              {line.people.length ? n.wiki.held[stance] : n.held.secret("")}{" "}
            </b>
          )}
          {line.people.map((person, at) => (
            <Fragment key={at}>
              {at > 0 && n.comma}
              <Spans spans={[person]} {...where} />
            </Fragment>
          ))}
        </p>
      )}
      <Cited source={line.source} />
    </li>
  );
}

function Spans({ spans, link, page }: Where & { spans: WikiSpan[] }) {
  return spans.map((span, at) =>
    span.page && span.page !== page ? (
      <a key={at} href={link(span.page)}>
        {span.text}
      </a>
    ) : (
      span.text
    ),
  );
}

function Cited({ source }: { source: WikiSource }) {
  if (!source.quote) return source.place && <p className="hint">{source.place}</p>;
  return (
    <details className="hint">
      <summary>{source.place}</summary>
      <q dir="auto">{source.quote}</q>
    </details>
  );
}
