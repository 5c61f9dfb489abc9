import { useCallback, useState } from "react";
import { failureOf } from "../api";
import { Loading, Stuck } from "../parts/Screens";
import { Hint } from "../parts/Trouble";
import { href } from "../route";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { accountApi } from "./api";
import { Form, NameField, PasswordField, Porch } from "./parts";
import { become } from "./who";
import { a } from "./words";

/** What the owner is called until they choose a name. */
const UNNAMED = "owner";
const DEAD = ["bad-link", "bad-request", "no-login"];

/** The owner's first link, an invitation or a reset: each ends in choosing a password. */
export default function OneTimeLink({ token }: { token: string }) {
  const read = useCallback(() => accountApi.readLink(token), [token]);
  const { value: user, failure, reload } = useLoaded(read);
  const [died, setDied] = useState(false);

  if (died || DEAD.includes(failure?.code ?? "")) {
    return (
      <Porch heading={a.link.dead} lead={a.link.ifUsed}>
        <a className="button primary large" href={href.library}>
          {a.signIn.title}
        </a>
        <Hint text={a.link.ifNot} />
      </Porch>
    );
  }
  if (failure) {
    return (
      <main>
        <Stuck failure={{ ...failure, message: a.failures[failure.code] ?? failure.message }}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Stuck>
      </main>
    );
  }
  if (!user) return <Loading />;

  async function redeem(read: (field: string) => string) {
    const given = { token, name: read("username"), password: read("new-password") };
    try {
      // The link leaves the history.
      if (become(await accountApi.redeem(given), href.library)) location.replace(href.library);
    } catch (error) {
      if (failureOf(error).code !== "bad-link") throw error;
      setDied(true);
    }
  }

  const isOwner = user.role === "owner";
  const isFirst = isOwner && user.name === UNNAMED;
  return (
    <Porch
      heading={isFirst ? a.link.first : a.link.welcome(user.name)}
      lead={isFirst ? a.link.firstLead : a.link.lead}
    >
      <Form action={a.link.enter} onSubmit={redeem}>
        <NameField
          defaultValue={isFirst ? "" : user.name}
          readOnly={!isOwner}
          autoFocus={isFirst}
        />
        <PasswordField label={a.newPassword} isNew autoFocus={!isFirst} />
      </Form>
    </Porch>
  );
}
