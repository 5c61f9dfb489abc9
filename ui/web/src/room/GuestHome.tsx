import { useEffect } from "react";
import { AccountButton } from "../account/AccountButton";
import { Loading, Mark, Stuck } from "../parts/Screens";
import { href } from "../route";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { rooms } from "./api";
import { SharedList } from "./Shared";
import "./dialog.css";

/** A guest has no library, so every other address leads to their room, or to a choice of them. */
export default function GuestHome() {
  const { value: stories, failure, reload } = useLoaded(rooms.shared);
  const story = stories?.length === 1 && stories[0]!.id;
  useEffect(() => void (story && location.replace(href.story(story))), [story]);
  if (story || !(stories ?? failure)) return <Loading />;
  if (stories?.[1]) {
    return (
      <main className="join">
        <Mark />
        <h1>{t.room.shared}</h1>
        <SharedList stories={stories} />
      </main>
    );
  }
  const unseated = { code: "unseated", message: t.room.unseated, hint: t.room.deadLink.hint };
  return (
    <main>
      <Stuck failure={failure ?? unseated}>
        {failure && <button onClick={reload}>{t.tryAgain}</button>}
        <AccountButton />
      </Stuck>
    </main>
  );
}
