import { useLayoutEffect, useRef } from "react";
import type { UserView } from "../protocol";
import SignIn from "./SignIn";
import { a } from "./words";

/** It covers the app, which stays as it is beneath: its place, its dialogs and all that is typed. */
export default function SignInAgain({ user }: { user: UserView }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const isGuest = user.role === "guest";
  useLayoutEffect(() => {
    const cover = dialog.current!;
    cover.showModal();
    if (!isGuest) cover.querySelector<HTMLElement>("[type=password]")?.focus();
    // Closing gives the focus back.
    return () => cover.close();
  }, [isGuest]);

  return (
    <dialog
      ref={dialog}
      className="sign-in-again"
      aria-label={a.signIn.title}
      onCancel={(event) => event.preventDefault()}
      // A second Escape cannot be refused.
      onClose={() => dialog.current?.showModal()}
    >
      {isGuest ? (
        <SignIn lead={a.signIn.guestLapsed} />
      ) : (
        <SignIn name={user.name} lead={a.signIn.lapsed} />
      )}
    </dialog>
  );
}
