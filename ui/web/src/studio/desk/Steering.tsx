import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { Fingerprint } from "../../protocol";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { bookOffer } from "./api";
import { Findings, Section } from "./Evidence";
import { Form } from "./Form";
import { steeringFields } from "./shapes";
import type { Desk } from "./useBook";
import { d } from "./words";

export function Steering({ desk }: { desk: Desk }) {
  const { api, book, change } = desk;
  const { value: offer, failure } = useLoaded(bookOffer);
  const { steering } = book;
  return (
    <>
      <div className="desk-sheet">
        {!offer && (failure ? <Trouble failure={failure} /> : <Loading />)}
        {offer && (
          <Form
            fields={steeringFields(offer)}
            value={steering}
            onSave={(made) => change(api.steer({ ...made, style: steering.style }))}
          >
            <p className="hint">{d.steeringHolds}</p>
          </Form>
        )}
      </div>
      <aside className="desk-margin" aria-label={d.style.title}>
        <Style desk={desk} />
      </aside>
    </>
  );
}

const rounded = (value: number) => t.number(Math.round(value * 10) / 10);
const FIGURES: Record<keyof typeof d.style.figures, (of: Fingerprint) => string> = {
  sentence: (of) => rounded(of.sentences.mean),
  paragraph: (of) => rounded(of.paragraphs.mean),
  dialogue: (of) => t.percent(of.dialogue),
  vocabulary: (of) => t.percent(of.vocabulary),
};

function Style({ desk: { api, book, change } }: { desk: Desk }) {
  const { steering, stamp } = book;
  const loaded = useLoaded(api.style, `${stamp} ${JSON.stringify(steering.style)}`);
  const task = useTask();
  const failure = task.failure ?? loaded.failure;
  const { written, departures = [] } = loaded.value ?? {};
  const sample = steering.style;
  const remove = () => task.run(() => change(api.steer({ ...steering, style: null })));
  return (
    <Section
      title={d.style.title}
      tools={
        sample && (
          <button className="quiet" onClick={remove}>
            {d.remove}
          </button>
        )
      }
    >
      {failure && <Trouble failure={failure} />}
      {sample ? (
        <>
          <table className="desk-table">
            <thead>
              <tr>
                <td />
                <th>{d.style.sample}</th>
                <th>{d.style.written}</th>
              </tr>
            </thead>
            <tbody>
              {(Object.keys(FIGURES) as (keyof typeof FIGURES)[]).map((figure) => (
                <tr key={figure}>
                  <th scope="row">{d.style.figures[figure]}</th>
                  <td>{FIGURES[figure](sample)}</td>
                  <td>{written ? FIGURES[figure](written) : "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <Findings findings={departures} />
        </>
      ) : (
        <Form
          fields={[{ key: "sample", kind: "text", required: true }]}
          value={{ sample: "" }}
          action={d.style.measure}
          onSave={({ sample }) => change(api.sample(sample))}
        />
      )}
    </Section>
  );
}
