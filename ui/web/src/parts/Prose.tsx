import { memo } from "react";
import { toHtml } from "./markdown";
import "./prose.css";

export const Prose = memo(function Prose({ text }: { text: string }) {
  return <div className="prose" dir="auto" dangerouslySetInnerHTML={{ __html: toHtml(text) }} />;
});
