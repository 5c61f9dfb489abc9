import { Check, Copy, Link2Off, RefreshCw } from "lucide-react";
import { useCallback, useState } from "react";
import { copyText } from "../parts/clipboard";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { RoomLinks } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { useTask } from "../useTask";
import { type Invited, rooms } from "./api";

export function Links({ story }: { story: string }) {
  const loaded = useLoaded(useCallback(() => rooms.links(story), [story]));
  const [changed, setChanged] = useState<RoomLinks>();
  const { failure, run } = useTask();
  const links = changed ?? loaded.value;
  const set = (place: Invited, wanted: boolean) =>
    run(async () => setChanged(await rooms.setLink(story, place, wanted)));

  if (loaded.failure) return <Trouble failure={loaded.failure} />;
  if (!links) return <p className="hint">{t.loading}</p>;
  if (!links.base) {
    return (
      <section>
        <p>{t.room.alone}</p>
        <code>taleloom serve --host 0.0.0.0</code>
        <p className="hint">{t.room.aloneThen}</p>
      </section>
    );
  }
  return (
    <section>
      <h3 className="eyebrow">{t.room.links}</h3>
      {(["player", "spectator"] as const).map((place) => {
        const token = links[place];
        return token ? (
          <Link
            key={token}
            place={place}
            address={`${links.base}/${href.join(token)}`}
            onSet={(wanted) => set(place, wanted)}
          />
        ) : (
          <button key={place} onClick={() => set(place, true)}>
            {t.room.makeLink[place]}
          </button>
        );
      })}
      {failure && <Trouble failure={failure} />}
      <p className="hint">{t.room.aboutLinks}</p>
    </section>
  );
}

function Link({
  place,
  address,
  onSet,
}: {
  place: Invited;
  address: string;
  onSet: (wanted: boolean) => void;
}) {
  const [copied, setCopied] = useState(false);
  return (
    <div className="room-link fields" role="group" aria-label={t.room.link[place]}>
      <label>
        {t.room.link[place]}
        <input readOnly value={address} onFocus={({ target }) => target.select()} />
      </label>
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? t.room.copied : t.play.copy}
        onClick={() =>
          void copyText(address).then(
            () => setCopied(true),
            () => setCopied(false),
          )
        }
      />
      <IconButton icon={RefreshCw} label={t.room.renew} onClick={() => onSet(true)} />
      <IconButton icon={Link2Off} label={t.room.revoke} onClick={() => onSet(false)} />
    </div>
  );
}
