import { Gauge, KeyRound, UserRoundX } from "lucide-react";
import { useEffect, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Menu, MenuItem } from "../parts/Menu";
import { Loading } from "../parts/Screens";
import { Trouble } from "../parts/Trouble";
import type { Allowance, UserCard } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { usersApi } from "./api";
import { type Errand, ErrandDialog } from "./Errands";
import { Form, NameField, Spending } from "./parts";
import { a } from "./words";

const load = () => Promise.all([usersApi.list(), usersApi.allowances()]);

/** The owner's list of who may sign in. */
export function People({ onClose }: { onClose: () => void }) {
  const [edition, setEdition] = useState(0);
  const [invited, setInvited] = useState(0);
  const [errand, setErrand] = useState<Errand | null>(null);
  const { value, failure, reload } = useLoaded(load, edition);
  const [cards, allowances] = value ?? [];
  const members = cards?.filter(({ user }) => user.role === "member");

  // The owner goes elsewhere to send a link, and it may be used by the time they are back.
  useEffect(() => {
    const refresh = () => setEdition((before) => before + 1);
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);

  function move(next: Errand | null) {
    setErrand(next);
    setEdition((before) => before + 1);
  }

  async function invite(read: (field: string) => string) {
    move({ kind: "link", link: await usersApi.invite(read("invited")) });
    setInvited(invited + 1);
  }

  return (
    <Dialog label={a.people.title} onClose={onClose}>
      <div className="account members">
        <h2>{a.people.title}</h2>
        <Form action={a.people.invite} onSubmit={invite}>
          <NameField key={invited} label={a.people.whom} name="invited" autoComplete="off" />
        </Form>
        {failure ? (
          <Trouble failure={failure}>
            <button onClick={reload}>{t.tryAgain}</button>
          </Trouble>
        ) : !members || !allowances ? (
          <Loading />
        ) : (
          <>
            {!members.length && <p className="hint">{a.people.none}</p>}
            <ul className="member-list">
              {members.map((card) => (
                <Member
                  key={card.user.id}
                  card={card}
                  allowance={allowances.members[card.user.id]}
                  onErrand={setErrand}
                />
              ))}
            </ul>
            <footer>
              <p className="hint">
                {allowances.default === null
                  ? a.people.newcomersFreely
                  : a.people.newcomers(t.number(allowances.default))}
              </p>
              <button onClick={() => setErrand({ kind: "allow", tokens: allowances.default })}>
                {a.people.changeUsual}
              </button>
            </footer>
          </>
        )}
      </div>
      {errand && <ErrandDialog key={errand.kind} errand={errand} onNext={move} />}
    </Dialog>
  );
}

interface MemberProps {
  card: UserCard;
  allowance?: Allowance;
  onErrand: (errand: Errand) => void;
}

function Member({ card: { user, has_password }, allowance, onErrand }: MemberProps) {
  const tokens = allowance?.tokens ?? null;
  return (
    <li>
      <div>
        <p>
          <bdi>{user.name}</bdi>
          {!has_password && <span className="hint">{a.people.waiting}</span>}
        </p>
        {allowance && <Spending allowance={allowance} />}
      </div>
      <Menu label={t.library.more(user.name)}>
        <MenuItem icon={Gauge} onClick={() => onErrand({ kind: "allow", user, tokens })}>
          {a.allow.offer}
        </MenuItem>
        <MenuItem icon={KeyRound} onClick={() => onErrand({ kind: "reset", user, has_password })}>
          {has_password ? a.reset.offer : a.reset.again}
        </MenuItem>
        <MenuItem
          icon={UserRoundX}
          className="danger"
          onClick={() => onErrand({ kind: "remove", user })}
        >
          {a.remove.offer}
        </MenuItem>
      </Menu>
    </li>
  );
}
