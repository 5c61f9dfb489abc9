/** The YAML in an assistant's answer, which may come in a code fence with talk around it. */
export function unfenced(answer: string): string {
  const text = answer.replace(/\r\n?/g, "\n");
  // A fence in a world's own prose is indented, so it ends nothing.
  const fenced = [...text.matchAll(/^(`{3,}).*\n([^]*?)(?:^\1\s*$|(?![^]))/gm)].map((it) => it[2]!);
  const yaml = fenced.find((block) => /^format\s*:/m.test(block)) ?? fenced[0] ?? text;
  return `${yaml.replace(/^\s*\n/, "").trimEnd()}\n`;
}
