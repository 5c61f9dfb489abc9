import { expect, test } from "vitest";
import { unfenced } from "./unfenced";

const WORLD = "format: 1\ngreetings: |\n  ```\n  a sign\n  ```\n";

test.each([
  WORLD,
  `Sure!\r\n\r\n\`\`\`yaml\r\n${WORLD.replaceAll("\n", "\r\n")}\`\`\`\r\nEnjoy.`,
  `\`\`\`sh\ntaleloom check\n\`\`\`\nThen:\n\`\`\`\n${WORLD}\`\`\``,
  `\`\`\`yaml\n${WORLD}`,
])("the world is found in %j", (answer) => expect(unfenced(answer)).toBe(WORLD));
