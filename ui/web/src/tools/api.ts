import { part, request } from "../api";
import type { Found, Node, Preview, Total } from "../protocol";

export type Format = "markdown" | "json" | "jsonl";

export const storyApi = {
  tree: (story: string) => request<Node[]>("GET", `stories/${part(story)}/tree`),
  preview: (story: string, step: string) =>
    request<Preview>("GET", `stories/${part(story)}/preview?step=${part(step)}`),
  usage: (story: string) => request<Total[]>("GET", `stories/${part(story)}/usage`),
  search: (story: string, words: string) =>
    request<Found>("GET", `stories/${part(story)}/search?${new URLSearchParams({ q: words })}`),
};

export const exportAddress = (story: string, format: Format) =>
  `/api/stories/${part(story)}/export?format=${format}`;
