import {
  type CSSProperties,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { failureOf, part, request } from "../api";
import type { Session } from "../play/session";
import type { PanelView } from "../protocol";
import type { Mixer } from "../sound/mixer";
import { t } from "../text";
import { language } from "../text/language";
import { Bridge, type Page } from "./bridge";
import type { Gate } from "./gate";
import "./host.css";

interface Props {
  title: string;
  session: Session;
  mixer?: Mixer;
  panel?: PanelView;
  gate: Gate;
  /** The player has agreed to https media. A policy is fixed, so a change starts the frame anew. */
  remote: boolean;
  /** It must stay the same object. */
  page: Page;
  style?: CSSProperties;
}

/** The only place where a world's code runs. */
export function Sandbox(props: Props) {
  const { session, gate } = props;
  // No cookie goes with a sandboxed frame's requests, so the server gives it an address of its own.
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    let wanted = true;
    request<string>("GET", `stories/${part(session.id)}/frame`).then(
      (found) => wanted && setAddress(found),
      (error) => wanted && gate.fail(failureOf(error).message),
    );
    return () => void (wanted = false);
  }, [session.id, gate]);
  return address && <Frame {...props} address={address} />;
}

function Frame(props: Props & { address: string }) {
  const { title, session, gate, remote, style } = props;
  // A new version of the world starts the frame anew.
  const { version } = session.story.get()!.world;
  const query = `language=${language}&v=${version}${remote ? "&remote=1" : ""}`;
  const src = `${props.address}?${query}`;
  const frame = useRef<HTMLIFrameElement>(null);
  const serve = useEffectEvent((inside: Window) =>
    new Bridge(session, props.mixer, props.page).open(inside, props.panel ?? null),
  );

  useLayoutEffect(() => {
    const element = frame.current!;
    const unwatch = gate.watch();
    let close: (() => void) | undefined;
    // Only the first page is known to be ours, so no other is ever spoken to.
    element.onload = () => {
      if (close) gate.fail(t.frame.left);
      else close = serve(element.contentWindow!);
    };
    return () => {
      element.onload = null;
      close?.();
      unwatch();
    };
  }, [gate, src]);

  return (
    <iframe
      key={src}
      ref={frame}
      className="sandbox"
      sandbox="allow-scripts"
      src={src}
      title={title}
      style={style}
    />
  );
}
