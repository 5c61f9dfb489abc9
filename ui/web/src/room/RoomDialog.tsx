import { ArrowLeftRight, UserRoundX } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Menu, MenuItem } from "../parts/Menu";
import { Trouble } from "../parts/Trouble";
import type { Order, Session } from "../play/session";
import type { MemberView, RoomSettings } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import { rooms } from "./api";
import { CharacterFields } from "./Character";
import { Links } from "./Links";
import { placeIn } from "./seat";
import "./dialog.css";

const SECONDS = [15, 30, 60, 120, 300];

type Give = (order: Order, then?: () => void) => void;

export default function RoomDialog({
  session,
  onClose,
}: {
  session: Session;
  onClose: () => void;
}) {
  const room = useStore(session.room);
  const { failure, run } = useTask();
  const [leaving, setLeaving] = useState(false);
  const give: Give = (order, then) => run(() => session.run(order).then(() => then?.()));
  const hosting = placeIn(room) === "host";
  const me = room?.members.find(({ id }) => id === room.you);

  return (
    <Dialog label={t.room.title} onClose={onClose}>
      <div className="room">
        <h2>{t.room.title}</h2>
        {room && (
          <ul>
            {room.members.map((member) => (
              <Seat
                key={member.id}
                member={member}
                you={member === me}
                give={hosting ? give : undefined}
              />
            ))}
          </ul>
        )}
        {failure && <Trouble failure={failure} />}
        {hosting && <Links story={session.id} />}
        {room && hosting && <Settings settings={room.settings} give={give} />}
        {room && !hosting && (
          <p className="hint">
            {t.room.speech}: {t.room.speeches[room.settings.speech]}
            <br />
            {t.room.answering}: {t.room.answerings[room.settings.answering]}
          </p>
        )}
        {me?.place === "player" && <Own me={me} give={give} onDone={onClose} />}
        {!hosting && (
          <div className="buttons">
            <button
              className="quiet danger"
              onClick={() => (leaving ? run(() => rooms.leave(session.id)) : setLeaving(true))}
            >
              {leaving ? t.room.reallyLeave : t.room.leave}
            </button>
          </div>
        )}
      </div>
    </Dialog>
  );
}

function Seat({ member, you, give }: { member: MemberView; you: boolean; give?: Give }) {
  const { id, name, place, description, connected } = member;
  const other = place === "player" ? "spectator" : "player";
  const standing = [t.room.places[place], you ? t.play.you : connected ? t.room.here : t.room.away];
  return (
    <li className={connected ? "here" : undefined}>
      <span className="initial" aria-hidden>
        {Array.from(name)[0]}
      </span>
      <div>
        <b dir="auto">{name}</b> <span className="hint">{standing.join(" · ")}</span>
        {description && place !== "spectator" && (
          <p className="hint" dir="auto">
            {description}
          </p>
        )}
      </div>
      {give && !you && (
        <Menu label={t.room.manage(name)}>
          <MenuItem
            icon={ArrowLeftRight}
            onClick={() => give({ type: "place", member: id, place: other })}
          >
            {t.room.make[other]}
          </MenuItem>
          <MenuItem
            icon={UserRoundX}
            className="danger"
            onClick={() => give({ type: "remove", member: id })}
          >
            {t.room.remove}
          </MenuItem>
        </Menu>
      )}
    </li>
  );
}

function Settings({ settings, give }: { settings: RoomSettings; give: Give }) {
  const choice = (key: keyof RoomSettings, names: [string | number, string][]) => (
    <label>
      {t.room[key]}
      <select
        value={settings[key]}
        onChange={({ target: { value } }) =>
          give({ type: "room", ...settings, [key]: key === "seconds" ? Number(value) : value })
        }
      >
        {names.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const spans = [...new Set([...SECONDS, settings.seconds])];
  return (
    <section className="fields">
      {choice("speech", Object.entries(t.room.speeches))}
      {choice("answering", Object.entries(t.room.answerings))}
      {settings.answering === "timer" &&
        choice(
          "seconds",
          spans.map((span) => [span, t.room.span(span)]),
        )}
    </section>
  );
}

function Own({ me, give, onDone }: { me: MemberView; give: Give; onDone: () => void }) {
  const [character, setCharacter] = useState({ name: me.name, description: me.description });

  function save(event: SyntheticEvent) {
    event.preventDefault();
    give({ type: "character", ...character }, onDone);
  }

  return (
    <form className="fields" onSubmit={save}>
      <CharacterFields value={character} onChange={setCharacter} plays />
      <div className="buttons">
        <button className="primary">{t.room.saveCharacter}</button>
      </div>
    </form>
  );
}
