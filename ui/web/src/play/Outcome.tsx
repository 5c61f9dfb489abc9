import { use } from "react";
import { OwnerOnly } from "../account/OwnerOnly";
import { api } from "../api";
import { Prose } from "../parts/Prose";
import { Trouble } from "../parts/Trouble";
import type { Status } from "../protocol";
import { usePlace, useRounds } from "../room/seat";
import { href } from "../route";
import { useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import { InsetContext } from "./inset";
import type { Session } from "./session";
import { type Story, lastMove } from "./story";

/** A reply that failed, or that is owed. */
export function Unanswered(props: {
  session: Session;
  status: Status;
  onChangeModel?: () => void;
}) {
  const { session, status, onChangeModel } = props;
  const offline = useStore(session.link) !== "open";
  const hosting = usePlace(session) === "host";
  // Words that wait for their round are owed nothing yet.
  const inRound = useRounds(session) && status.pending.length > 0;
  if (status.draft || !(status.failure || (status.unanswered && !inRound))) return null;
  if (!hosting) {
    return (
      <p className="unanswered" role="status">
        {t.room.unanswered}
      </p>
    );
  }

  const ways = (
    <>
      <button className="primary" disabled={offline} onClick={() => session.tryAgain()}>
        {status.failure ? t.tryAgain : t.play.answer}
      </button>
      {(status.pending.length > 0 || !status.unanswered) && (
        <button disabled={offline} onClick={() => session.discard()}>
          {status.pending.length ? t.play.editWords : t.dismiss}
        </button>
      )}
    </>
  );
  if (status.failure) {
    return (
      <Trouble failure={status.failure}>
        {ways}
        <OwnerOnly>
          {onChangeModel && (
            <button className="quiet" onClick={onChangeModel}>
              {t.model.change}
            </button>
          )}
        </OwnerOnly>
      </Trouble>
    );
  }
  return (
    <div className="unanswered" role="status">
      <p>{t.play.unanswered}</p>
      <div className="buttons">{ways}</div>
    </div>
  );
}

export async function startAgain(session: Session) {
  const card = (await api.stories()).find(({ id }) => id === session.id);
  location.assign(card ? href.world(card.world) : href.library);
}

export function Ending(props: {
  session: Session;
  story: Story;
  text: string;
  onAgain?: () => Promise<void>;
}) {
  const inset = use(InsetContext);
  const { session, story, text, onAgain = inset?.again ?? (() => startAgain(session)) } = props;
  const offline = useStore(session.link) !== "open";
  const { busy, failure, run } = useTask();
  const hosting = usePlace(session) === "host";

  return (
    <section className="ending" aria-label={t.play.end}>
      <h2>{t.play.end}</h2>
      <div role="alert">
        <Prose text={text} />
      </div>
      {hosting && (
        <div className="buttons">
          <button className="primary" aria-busy={busy} onClick={() => run(onAgain)}>
            {t.play.again}
          </button>
          <button disabled={offline} onClick={() => session.send({ type: "play_on" })}>
            {t.play.playOn}
          </button>
          {lastMove(story.steps) && (
            <button disabled={offline} onClick={() => session.undo()}>
              {t.play.undo}
            </button>
          )}
        </div>
      )}
      {failure && <Trouble failure={failure} />}
    </section>
  );
}
