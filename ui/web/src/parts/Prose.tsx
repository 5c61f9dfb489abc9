import { memo } from "react";
import { coloursDialogue } from "../settings/look";
import { useStore } from "../store";
import { markDialogue } from "./dialogue";
import { toHtml } from "./markdown";
import "./prose.css";

export const Prose = memo(function Prose({ text }: { text: string }) {
  const html = useStore(coloursDialogue) ? markDialogue(toHtml(text)) : toHtml(text);
  return <div className="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
});
