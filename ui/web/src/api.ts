import { signedInAgain } from "./account/lapse";
import type { Failure, Imported, NewStory, StoryCard, WorldCard } from "./protocol";
import { t } from "./text";

export class RequestError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof RequestError) return error.failure;
  return { code: "unexpected", message: t.unexpected, hint: String(error) };
}

export async function request<T>(method: string, path: string, body?: object): Promise<T> {
  const content = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { method, ...content }).catch(() => {
    throw unreachable();
  });
  return read(response, () => request<T>(method, path, body));
}

/** `fetch` cannot tell how much has been sent. */
export async function upload<T>(
  path: string,
  file: File,
  onSent: (share: number) => void,
): Promise<T> {
  const answer = new Promise<Response>((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("POST", `/api/${path}`);
    sending.upload.onprogress = ({ loaded, total }) => onSent(total ? loaded / total : 1);
    sending.onload = () => resolve(new Response(sending.responseText, { status: sending.status }));
    sending.onerror = () => reject(unreachable());
    sending.send(file);
  });
  return read(await answer, () => upload<T>(path, file, onSent));
}

function unreachable() {
  return new RequestError({ code: "no-answer", ...t.unreachable });
}

async function read<T>(response: Response, again: () => Promise<T>): Promise<T> {
  if (response.ok) return (response.status === 204 ? undefined : await response.json()) as T;
  // Something between us and the server may answer in its own way.
  const told = (await response.json().catch(() => null)) as Partial<Failure> | null;
  // The server did nothing with it, so it is safe to send twice.
  if (told?.code === "signed-out") return signedInAgain().then(again);
  throw new RequestError({
    code: told?.code ?? "unexpected",
    message: told?.message ?? t.badStatus(response.status),
    hint: told?.hint ?? "",
  });
}

export const part = encodeURIComponent;

export const api = {
  worlds: () => request<WorldCard[]>("GET", "worlds"),
  stories: () => request<StoryCard[]>("GET", "stories"),
  begin: (story: NewStory) => request<StoryCard>("POST", "stories", story),
  import(file: File, into: string | undefined, onSent: (share: number) => void) {
    const query = new URLSearchParams({ name: file.name, ...(into && { into }) });
    return upload<Imported>(`imports?${query}`, file, onSent);
  },
};

export const address = {
  cover: (world: string) => `/api/worlds/${part(world)}/cover`,
  track: (story: string, track: string) => `/api/stories/${part(story)}/tracks?id=${part(track)}`,
  media: (story: string, name: string) => `/api/stories/${part(story)}/media?name=${part(name)}`,
  picture: (story: string, id: string) => `/api/stories/${part(story)}/pictures?id=${part(id)}`,
  socket: (story: string) =>
    `${location.origin.replace(/^http/, "ws")}/api/stories/${part(story)}/socket`,
};
