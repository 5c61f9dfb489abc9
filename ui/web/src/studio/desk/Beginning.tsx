import { useCallback, useState } from "react";
import { api } from "../../api";
import { titleOf } from "../../library/shelves";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { Steering } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { listNotes } from "../notes/api";
import { bookApi, bookOffer, createBook } from "./api";
import { Form, Tick } from "./Form";
import { bookFields, premiseFields } from "./shapes";
import { d } from "./words";

const STARTS = ["premise", "notes", "world", "story"] as const;
type Start = (typeof STARTS)[number];

async function sourcesOf(start: Start): Promise<{ id: string; name: string }[]> {
  if (start === "notes") return (await listNotes()).map(({ id, title }) => ({ id, name: title }));
  if (start === "world") return (await api.worlds()).filter(({ problems }) => !problems.length);
  if (start === "premise") return [];
  return (await api.stories()).map((story) => ({
    id: story.id,
    name: `${titleOf(story)} · ${t.library.turn(story.turn)}`,
  }));
}

export function Beginning() {
  const asked = new URLSearchParams(location.hash.slice(2));
  const [start, setStart] = useState(STARTS.find((s) => s === asked.get("start")) ?? "premise");
  const [picked, setPicked] = useState(asked.get("source"));
  const [retell, setRetell] = useState(true);
  const [player, setPlayer] = useState("");
  const played = start === "world" || start === "story";
  const offer = useLoaded(bookOffer);
  const found = useLoaded(
    useCallback(async () => ({ start, all: await sourcesOf(start) }), [start]),
  );
  const sources = found.value?.start === start ? found.value.all : undefined;
  const source = (sources?.find(({ id }) => id === picked) ?? sources?.[0])?.id ?? "";

  async function begin(steering: Steering) {
    const from = start === "story" && retell ? "retelling" : start;
    const { id } = await createBook({ steering, start: from, source, player });
    // If it cannot begin, the desk offers it again, and then says why.
    await bookApi(id)
      .start({ until: "engine" })
      .catch(() => {});
    location.replace(href.book(id));
  }

  return (
    <main className="desk-new">
      <title>{`${d.begin.title} · ${t.name}`}</title>
      <h1>{d.begin.title}</h1>
      <p>{d.begin.introduction}</p>
      {!offer.value && (offer.failure ? <Trouble failure={offer.failure} /> : <Loading />)}
      {offer.value && (
        <Form
          fields={[...premiseFields(start === "premise"), ...bookFields(offer.value, true)]}
          value={{ ...offer.value.steering, language: "" }}
          action={d.begin.action}
          onSave={begin}
        >
          <div className="desk-tabs" role="group" aria-label={d.begin.from}>
            {STARTS.map((each) => (
              <button
                key={each}
                type="button"
                className="quiet"
                aria-pressed={each === start}
                onClick={() => setStart(each)}
              >
                {d.begin.starts[each]}
              </button>
            ))}
          </div>
          {found.failure && <Trouble failure={found.failure} />}
          {start !== "premise" && (
            <label>
              {d.begin.from}
              <select required value={source} onChange={({ target }) => setPicked(target.value)}>
                {!source && <option value="">{sources ? d.begin.noSources : t.loading}</option>}
                {sources?.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
          {start === "story" && (
            <div>
              <Tick label={d.begin.retell} on={retell} onChange={setRetell} />
              <p className="hint">{retell ? d.begin.retelling : d.begin.goingOn}</p>
            </div>
          )}
          {played && (
            <label>
              {d.begin.player}
              <input
                dir="auto"
                maxLength={200}
                value={player}
                onChange={({ target }) => setPlayer(target.value)}
              />
            </label>
          )}
          {start !== "premise" && <p className="hint">{d.begin.fromSource}</p>}
        </Form>
      )}
    </main>
  );
}
