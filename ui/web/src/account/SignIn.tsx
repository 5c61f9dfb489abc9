import { useEffect } from "react";
import { Hint } from "../parts/Trouble";
import { accountApi } from "./api";
import { Form, NameField, PasswordField, Porch } from "./parts";
import { askWho, become } from "./who";
import { a } from "./words";

export default function SignIn(props: { name?: string; lead?: string; onCancel?: () => void }) {
  const { name, lead, onCancel } = props;
  // They may have signed in from another tab.
  useEffect(() => {
    const look = () => void (document.hidden || askWho().catch(() => {}));
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);

  async function signIn(read: (field: string) => string) {
    become(await accountApi.signIn({ name: read("username"), password: read("current-password") }));
  }

  return (
    <Porch heading={a.signIn.title} lead={lead}>
      <Form action={a.signIn.title} onSubmit={signIn} onCancel={onCancel}>
        <NameField defaultValue={name} autoFocus={!name} />
        <PasswordField label={a.password} autoFocus={!!name} />
      </Form>
      <details>
        <summary>{a.signIn.help}</summary>
        {a.signIn.ways.map((way) => (
          <Hint key={way} text={way} />
        ))}
      </details>
    </Porch>
  );
}
