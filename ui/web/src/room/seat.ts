/** What a tab's seat allows. Each gives one plain value, so that typing redraws little. */

import { useSyncExternalStore } from "react";
import type { Session } from "../play/session";
import type { RoomView } from "../protocol";

function useRoom<T>(session: Session, pick: (room: RoomView | null) => T): T {
  return useSyncExternalStore(session.room.subscribe, () => pick(session.room.get()));
}

export function placeIn(room: RoomView | null) {
  return room?.members.find(({ id }) => id === room.you)?.place ?? "host";
}

export const usePlace = (session: Session) => useRoom(session, placeIn);

export const useMaySpeak = (session: Session) =>
  useRoom(
    session,
    (room) => placeIn(room) !== "spectator" && (!room?.turn || room.turn === room.you),
  );

/** Whether words wait for the narrator to be called. */
export const useRounds = (session: Session) =>
  useRoom(session, (room) => !!room && room.settings.answering !== "at_once");

/** Once there is anyone else. */
export const useHostName = (session: Session) =>
  useRoom(session, (room) => (room?.members[1] ? room.members[0]?.name : undefined));
