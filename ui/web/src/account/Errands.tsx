/** What the owner does about one member, each in a dialog over the list. */

import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { RequestError } from "../api";
import { copyText } from "../parts/clipboard";
import { Dialog } from "../parts/Dialog";
import type { UserLink, UserView } from "../protocol";
import { usersApi } from "./api";
import { Form, NameField } from "./parts";
import { a, dayOf } from "./words";

export type Errand =
  | { kind: "link"; link: UserLink }
  | { kind: "reset"; user: UserView; has_password: boolean }
  | { kind: "remove"; user: UserView }
  // With no user, it is for those who join from now on.
  | { kind: "allow"; user?: UserView; tokens: number | null };

interface Props<Kind = Errand["kind"]> {
  errand: Extract<Errand, { kind: Kind }>;
  onNext: (errand: Errand | null) => void;
}

function headingOf(errand: Errand) {
  if (errand.kind === "link") return a.handOver.title(errand.link.user.name);
  return errand.user ? a[errand.kind].title(errand.user.name) : a.allow.usual;
}

export function ErrandDialog({ errand, onNext }: Props) {
  const heading = headingOf(errand);
  return (
    <Dialog label={heading} onClose={() => onNext(null)}>
      <div className="account">
        <h2>{heading}</h2>
        {errand.kind === "link" && <HandOver link={errand.link} />}
        {errand.kind === "reset" && <Reset errand={errand} onNext={onNext} />}
        {errand.kind === "remove" && <Remove errand={errand} onNext={onNext} />}
        {errand.kind === "allow" && <Allow errand={errand} onNext={onNext} />}
      </div>
    </Dialog>
  );
}

function HandOver({ link }: { link: UserLink }) {
  const [outcome, setOutcome] = useState<"copy" | "copied" | "notCopied">("copy");
  const copy = () =>
    copyText(link.url).then(
      () => setOutcome("copied"),
      () => setOutcome("notCopied"),
    );
  return (
    <div className="fields">
      <p>{a.handOver.lead(dayOf(link.expires_at))}</p>
      <input
        aria-label={a.handOver.link}
        readOnly
        value={link.url}
        onFocus={({ target }) => target.select()}
      />
      <button className="primary large" aria-live="polite" onClick={() => void copy()}>
        {outcome === "copied" ? <Check /> : <Copy />}
        {a.handOver[outcome]}
      </button>
      <p className="hint">{a.handOver.once}</p>
    </div>
  );
}

function Reset({ errand: { user, has_password }, onNext }: Props<"reset">) {
  return (
    <Form
      action={has_password ? a.reset.offer : a.reset.again}
      onSubmit={async () => onNext({ kind: "link", link: await usersApi.reset(user.id) })}
      onCancel={() => onNext(null)}
    >
      <p>{has_password ? a.reset.warning : a.reset.replaces}</p>
    </Form>
  );
}

function Remove({ errand: { user }, onNext }: Props<"remove">) {
  async function remove(read: (field: string) => string) {
    const plain = (name: string) => name.normalize("NFKC").trim().toLowerCase();
    if (plain(read("removed")) !== plain(user.name)) {
      throw new RequestError({ code: "unconfirmed", message: a.remove.mismatch, hint: "" });
    }
    await usersApi.remove(user.id);
    onNext(null);
  }
  return (
    <Form action={a.remove.confirm} danger onSubmit={remove} onCancel={() => onNext(null)}>
      <p>
        {a.remove.warning} <strong>{a.remove.forEver}</strong>
      </p>
      <p className="hint">{a.remove.instead}</p>
      <NameField label={a.remove.type(user.name)} name="removed" autoComplete="off" />
    </Form>
  );
}

function Allow({ errand: { user, tokens }, onNext }: Props<"allow">) {
  async function allow(read: (field: string) => string) {
    // People write large numbers with separators, and an IME gives wide digits.
    const digits = read("tokens").normalize("NFKC").replace(/[\s,]/g, "");
    if (!/^\d*$/.test(digits)) {
      throw new RequestError({ code: "no-number", message: a.allow.bad, hint: "" });
    }
    const wanted = digits ? Number(digits) : null;
    await (user ? usersApi.allow(user.id, wanted) : usersApi.allowNewcomers(wanted));
    onNext(null);
  }
  return (
    <Form
      action={a.allow.save}
      failures={{ "bad-request": a.allow.tooMany }}
      onSubmit={allow}
      onCancel={() => onNext(null)}
    >
      <label>
        {a.allow.tokens}
        <input
          name="tokens"
          inputMode="numeric"
          autoComplete="off"
          maxLength={24}
          placeholder={a.allow.unlimited}
          defaultValue={tokens?.toLocaleString("en")}
        />
      </label>
      <p className="hint">{a.allow.hint}</p>
    </Form>
  );
}
