import { ArrowUp, Square, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { OwnerOnly } from "../../account/OwnerOnly";
import { modelStatus } from "../../model/status";
import { announce } from "../../parts/announce";
import { IconButton } from "../../parts/IconButton";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { composing } from "../../play/TextBox";
import { changeModel } from "../../settings/opening";
import { useStore } from "../../store";
import { t } from "../../text";
import { useTask } from "../../useTask";
import { useBench } from "../editor/bench";
import { Reply } from "./Reply";
import { talkOf } from "./talk";
import { a } from "./words";
import "./assistant.css";

export default function Assistant() {
  const talk = talkOf(useBench().draft);
  const exchanges = useStore(talk.exchanges);
  const lost = useStore(talk.failure);
  const typed = useStore(talk.typed);
  const about = useStore(talk.about);
  const model = useStore(modelStatus);
  const task = useTask();
  const box = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const last = exchanges?.at(-1);
  const working = last?.standing === "working";
  const failure = task.failure ?? lost;

  useEffect(() => void talk.load(), [talk]);
  useEffect(() => void (about && box.current?.focus()), [about]);
  useEffect(() => {
    const newest = list.current?.querySelector<HTMLElement>("article:last-of-type");
    list.current?.scrollTo({ top: newest?.offsetTop });
    if (working) return () => announce(a.done);
  }, [last?.id, working]);

  function send() {
    if (working || !typed.trim()) return;
    task.run(async () => {
      await talk.ask(typed, about);
      if (talk.typed.get() === typed) talk.typed.set("");
      talk.about.set(null);
    });
  }

  function offer(words: string) {
    talk.typed.set(words);
    box.current?.focus();
  }

  return (
    <div className="assistant">
      {model?.state === "unchosen" && (
        <div className="bench-note">
          <p>{a.noModel}</p>
          <OwnerOnly otherwise={<p className="hint">{t.model.ownerToChoose}</p>}>
            <button onClick={changeModel}>{t.model.choose}</button>
          </OwnerOnly>
        </div>
      )}
      <div ref={list} className="assistant-talk" role="region" aria-label={a.talk} tabIndex={0}>
        {!exchanges && !lost && <Loading />}
        {exchanges?.length === 0 && (
          <div className="assistant-welcome">
            <h3>{a.welcome}</h3>
            <p className="hint">{a.promise}</p>
            {a.examples.map((example) => (
              <button key={example} onClick={() => offer(example)}>
                {example}
              </button>
            ))}
          </div>
        )}
        {exchanges?.map((exchange) => (
          <article key={exchange.id}>
            <p className="assistant-request" dir="auto">
              {exchange.request}
            </p>
            <Reply
              exchange={exchange}
              isLast={exchange === last}
              onAgain={() => offer(exchange.request)}
              onSettled={() => list.current?.focus({ preventScroll: true })}
            />
          </article>
        ))}
        {last && !working && (
          <button className="quiet" onClick={() => task.run(talk.clear)}>
            {a.clear}
          </button>
        )}
      </div>
      <footer>
        {failure && (
          <Trouble failure={failure}>
            {!exchanges && <button onClick={() => void talk.load()}>{t.tryAgain}</button>}
          </Trouble>
        )}
        {about && (
          <p className="assistant-about hint">
            {a.aboutStep}
            <IconButton icon={X} label={a.notAboutStep} onClick={() => talk.about.set(null)} />
          </p>
        )}
        <div className="assistant-box">
          <textarea
            ref={box}
            rows={2}
            dir="auto"
            aria-label={a.request}
            placeholder={a.placeholder}
            value={typed}
            onChange={({ target }) => talk.typed.set(target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.shiftKey || composing(event.nativeEvent)) return;
              event.preventDefault();
              send();
            }}
          />
          <button
            className="primary icon"
            aria-label={working ? a.stop : a.ask}
            title={working ? a.stop : a.ask}
            aria-busy={task.busy}
            onClick={working ? () => task.run(talk.stop) : send}
          >
            {working ? <Square /> : <ArrowUp />}
          </button>
        </div>
      </footer>
    </div>
  );
}
