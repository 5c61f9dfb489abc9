import { useRef } from "react";
import type { Session } from "../play/session";

const EVERY_MS = 4000;

/** To be called on each keystroke. The others hear of it now and then. */
export function useTyping(session: Session) {
  const told = useRef(0);
  return () => {
    if (!session.room.get()?.members[1] || Date.now() - told.current < EVERY_MS) return;
    told.current = Date.now();
    session.send({ type: "typing" });
  };
}
