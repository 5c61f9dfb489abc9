import { type ReactNode, type SyntheticEvent, useEffect, useRef } from "react";
import { Trouble } from "../parts/Trouble";
import { composing } from "../play/TextBox";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import { type Change, useDesk } from "./desk";

export interface Binding {
  value: string;
  onChange: (event: { target: { value: string } }) => void;
}

interface Props<V> {
  start: V;
  change: (values: V) => Change;
  hint?: string;
  children: (bind: (field: keyof V) => Binding, values: V) => ReactNode;
}

/** The form that is open. What is typed in it outlasts a refusal, a closed journal and a reload. */
export function Form<V extends Record<string, string>>(props: Props<V>) {
  const { start, change, hint, children } = props;
  const { session, editing, edit } = useDesk();
  const draft = remembered<V | null>(`journal.${session.id}.${editing}`, null);
  const typed = useStore(draft);
  const values = typed ?? start;
  const { busy, failure, run } = useTask();
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const body = form.current!.closest<HTMLElement>(".dialog-body");
    // The journal may be opening too, and takes the focus as it does.
    const frame = requestAnimationFrame(() => {
      const find = (fields: string) => form.current?.querySelector<HTMLElement>(fields);
      (find("input, textarea") ?? find("select"))?.focus();
      form.current?.scrollIntoView({ block: "nearest" });
    });
    return () => {
      cancelAnimationFrame(frame);
      if (document.activeElement === document.body) (opener?.isConnected ? opener : body)?.focus();
    };
  }, []);

  function leave() {
    draft.set(null);
    edit(null);
  }

  function save(event: SyntheticEvent) {
    event.preventDefault();
    run(() => session.run({ type: "annotate", change: change(values) }).then(leave));
  }

  const bind = (field: keyof V): Binding => ({
    value: values[field]!,
    onChange: ({ target }) => draft.set({ ...values, [field]: target.value }),
  });

  return (
    <form
      ref={form}
      className="fields"
      onSubmit={save}
      onKeyDown={(event) => {
        if (composing(event.nativeEvent)) return;
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save(event);
        if (event.key !== "Escape") return;
        // Or the whole journal would close.
        event.preventDefault();
        edit(null);
      }}
    >
      {children(bind, values)}
      {hint && <p className="hint">{hint}</p>}
      {failure && <Trouble failure={failure} />}
      <div className="buttons">
        <button className="primary" aria-busy={busy}>
          {t.play.save}
        </button>
        <button type="button" className="quiet" onClick={leave}>
          {t.cancel}
        </button>
        {typed && <span className="hint">{t.journal.unsaved}</span>}
      </div>
    </form>
  );
}

interface TextProps {
  label: string;
  text: string;
  rows: number;
  change: (text: string) => Change;
}

export function TextForm({ label, text, rows, change }: TextProps) {
  return (
    <Form start={{ text }} change={({ text }) => change(text)}>
      {(bind) => <textarea rows={rows} dir="auto" aria-label={label} {...bind("text")} />}
    </Form>
  );
}
