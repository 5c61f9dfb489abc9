import { useRoute } from "../route";

/** The addresses within a piece of work that has parts, and pages in them. The first is its front. */
export function placesIn<Part extends string>(
  addressOfWork: (id: string) => string,
  parts: readonly [Part, ...Part[]],
) {
  const addressOf = (id: string, part: Part = parts[0], page = "") =>
    `${addressOfWork(id)}&${new URLSearchParams({ part, ...(page && { page }) })}`;

  function usePlace(): { part: Part; page: string } {
    useRoute();
    const asked = new URLSearchParams(location.hash.slice(2));
    const part = parts.find((each) => each === asked.get("part")) ?? parts[0];
    return { part, page: asked.get("page") ?? "" };
  }

  return { addressOf, usePlace };
}
