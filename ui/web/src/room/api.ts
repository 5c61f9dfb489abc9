import { part, request } from "../api";
import type { Door, NewSeat, RoomLinks, SharedStory } from "../protocol";

export type Invited = Door["place"];

const links = (story: string) => `stories/${part(story)}/links`;

export const rooms = {
  links: (story: string) => request<RoomLinks>("GET", links(story)),
  setLink: (story: string, place: Invited, wanted: boolean) =>
    request<RoomLinks>(wanted ? "PUT" : "DELETE", `${links(story)}/${place}`),
  knock: (token: string) => request<Door>("POST", "rooms/door", { token }),
  join: (seat: NewSeat) => request<Door>("POST", "rooms/seats", seat),
  shared: () => request<SharedStory[]>("GET", "rooms"),
  leave: (story: string) => request<void>("DELETE", `stories/${part(story)}/seat`),
};
