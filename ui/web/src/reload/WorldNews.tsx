import { CircleAlert, RefreshCw, X } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { Hint } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { ProblemView } from "../protocol";
import { remembered, useStore } from "../store";
import { t } from "../text";
import "./reload.css";

const SHOWN_MS = 4000;

/** A passing word that the world was reloaded, or the offer of a version that the story lacks. */
export function WorldWhisper({ session }: { session: Session }) {
  const files = useStore(session.files);

  useEffect(() => {
    if (!files?.reloaded) return;
    const timer = setTimeout(() => session.files.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [files, session]);

  if (files?.other && files.is_news) {
    return <Offer key={files.other} session={session} version={files.other} />;
  }
  if (!files?.reloaded) return null;
  return (
    <p className="whisper world-news">
      <RefreshCw />
      {t.inspector.world.reloaded}
    </p>
  );
}

function Offer({ session, version }: { session: Session; version: string }) {
  const offered = remembered(`offered.${session.id}`, "");
  const [open, setOpen] = useState(offered.get() !== version);
  useEffect(() => offered.set(version), [offered, version]);
  if (!open) return null;
  return (
    <p className="whisper world-news">
      {t.inspector.world.changed}
      <button className="quiet back" onClick={() => session.send({ type: "update_world" })}>
        {t.inspector.world.update}
      </button>
      <IconButton icon={X} label={t.dismiss} onClick={() => setOpen(false)} />
    </p>
  );
}

export function WorldProblems({ session }: { session: Session }) {
  const problems = useStore(session.files)?.problems;
  const [dismissed, dismiss] = useState<ProblemView[]>();
  if (!problems?.length || problems === dismissed) return null;
  return (
    <div className="trouble world-problems" role="alert">
      <CircleAlert />
      <div>
        <p>{t.inspector.world.broken}</p>
        <ul className="found" tabIndex={0} aria-label={t.inspector.world.problems} lang="en">
          {problems.map(({ file, line, message, hint }, n) => (
            <li key={n}>
              <code>{`${file}:${line}`}</code> {message}
              {hint && <Hint text={hint} />}
            </li>
          ))}
        </ul>
      </div>
      <IconButton icon={X} label={t.dismiss} onClick={() => dismiss(problems)} />
    </div>
  );
}
