import { request } from "../../api";
import { Loading, Stuck } from "../../parts/Screens";
import { tint } from "../../parts/tint";
import type { Shape } from "../../protocol";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useDraft } from "../editor/bench";
import { SECTIONS, type SectionId, sectionOf } from "../editor/sections";
import { Field, Fields } from "./Field";
import { Files } from "./Media";
import { Members } from "./Members";
import { asText, items, mapping } from "./spot";
import { f } from "./words";
import "./forms.css";

const ABOUT = ["name", "author", "description", "tags", "language", "player", "character"];

let known: Shape | undefined;
const load = async () => (known ??= await request<Shape>("GET", "studio/shapes"));

export default function Form({ section }: { section: SectionId }) {
  const { value: world = known, failure, reload } = useLoaded(load);
  if (world) return <Section section={section} world={world} />;
  if (!failure) return <Loading />;
  return (
    <Stuck failure={failure}>
      <button onClick={reload}>{t.tryAgain}</button>
    </Stuck>
  );
}

function Section({ section, world }: { section: SectionId; world: Shape }) {
  const { tokens } = useDraft();
  const [main, ...others] = SECTIONS[section].keys;
  const field = (key: string) => <Field key={key} shape={world.keys[key]!} at={[key]} />;

  const first = world.keys[main!]!;
  if (section === "about") {
    const own = Object.keys(world.keys).filter((key) => sectionOf([key]) === "about");
    return <Fields shape={world} at={[]} only={own} first={ABOUT} />;
  }
  return (
    <div className="form-section fields">
      <p className="form-intro">{f.intros[section]}</p>
      {section === "entries" && <p className="hint">{f.front(t.number(tokens.front))}</p>}
      {section === "media" && <Files />}
      {first.kind === "part" ? (
        <Fields shape={first} at={[main!]} />
      ) : (
        <Members shape={first} at={[main!]} titled={["facts", "media"].includes(section)} />
      )}
      {others.map(field)}
      {section === "theme" && <Sample />}
    </div>
  );
}

/** A few of its words, in the world's own colour and type. */
function Sample() {
  const { data } = useDraft();
  const { accent, font } = mapping(data?.theme);
  const family = ["sans", "mono"].includes(asText(font)) ? asText(font) : "serif";
  const greeting = asText(mapping(items(data?.greetings)[0]).text);
  const color = asText(accent).replace(/^#?/, "#");
  return (
    <figure
      className="form-sample tinted"
      style={{ ...tint(color), fontFamily: `var(--${family})` }}
    >
      <figcaption className="eyebrow">{f.sample}</figcaption>
      <h3>{asText(data?.name)}</h3>
      <p>{asText(data?.description) || greeting.replaceAll("*", "").slice(0, 240)}</p>
      <div className="track">
        <div className="fill" style={{ width: "70%" }} />
      </div>
    </figure>
  );
}
