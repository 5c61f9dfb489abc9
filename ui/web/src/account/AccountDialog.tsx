import { KeyRound, LogOut, UserRoundCog } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Trouble } from "../parts/Trouble";
import type { UserView } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { useTask } from "../useTask";
import { accountApi } from "./api";
import { Form, NameField, PasswordField, Spending } from "./parts";
import { People } from "./People";
import { signOut } from "./who";
import { a, dayOf } from "./words";

export default function AccountDialog({ user, onClose }: { user: UserView; onClose: () => void }) {
  const [opened, setOpened] = useState<"password" | "people" | null>(null);
  const [changed, setChanged] = useState(false);
  const { busy, failure, run } = useTask();
  const isOwner = user.role === "owner";
  const isGuest = user.role === "guest";
  const close = () => setOpened(null);

  async function change(read: (field: string) => string) {
    await accountApi.changePassword({ old: read("current-password"), new: read("new-password") });
    setChanged(true);
    close();
  }

  return (
    <Dialog label={t.accountOf(user.name)} onClose={onClose}>
      <div className="account">
        <header>
          <p className="eyebrow">{a.roles[user.role]}</p>
          <h2>
            <bdi>{user.name}</bdi>
          </h2>
        </header>
        {user.role === "member" && <Month />}
        <div className="account-ways">
          {isOwner && (
            <button onClick={() => setOpened("people")}>
              <UserRoundCog />
              {a.people.title}
            </button>
          )}
          {!isGuest && (
            <button onClick={() => setOpened("password")}>
              <KeyRound />
              {a.change.title}
            </button>
          )}
          <button aria-busy={busy} onClick={() => run(signOut)}>
            <LogOut />
            {a.signOut}
          </button>
        </div>
        <p className="hint" role="status">
          {changed ? a.change.done : isGuest ? a.guestSignOut : a.signOutForgets}
        </p>
        {failure && <Trouble failure={failure} />}
      </div>
      {opened === "people" && <People onClose={close} />}
      {opened === "password" && (
        <Dialog label={a.change.title} onClose={close}>
          <Form
            action={a.change.title}
            failures={{ "wrong-password": a.change.wrong }}
            onSubmit={change}
            onCancel={close}
          >
            <h2>{a.change.title}</h2>
            {/* A password manager must know whose password this is. */}
            <NameField value={user.name} readOnly />
            <PasswordField label={a.change.old} />
            <PasswordField label={a.newPassword} isNew />
          </Form>
        </Dialog>
      )}
    </Dialog>
  );
}

function Month() {
  const { value: allowance, failure } = useLoaded(accountApi.allowance);
  if (failure) return <Trouble failure={failure} />;
  if (!allowance) return <p className="hint month">{t.loading}</p>;
  const { used, tokens, renews_at } = allowance;
  return (
    <div className="month">
      <Spending allowance={allowance} />
      {tokens !== null && (
        <p className="hint">{(used < tokens ? a.renews : a.spent)(dayOf(renews_at))}</p>
      )}
    </div>
  );
}
