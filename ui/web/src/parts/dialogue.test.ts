import { expect, test } from "vitest";
import { markDialogue } from "./dialogue";

test.each([
  '<p>["Go,"] she says. [“Now.”]</p>',
  '<p>["Not ]<em>[that]</em>[ door."] He waits.</p>',
  "<p>[「彼は『否』と言った」]と源爺。</p>",
  '<p>["It was never closed]</p><p>Rain.</p>',
  '<p>A 6" blade. ["Mine."]</p>',
  '<p><code>say "x"</code> <a href="https://a.test/>“b”">link</a></p>',
])("marks what is in brackets: %s", (pattern) => {
  const marked = pattern.replaceAll("[", '<span class="dialogue">').replaceAll("]", "</span>");
  expect(markDialogue(pattern.replace(/[[\]]/g, ""))).toBe(marked);
});
