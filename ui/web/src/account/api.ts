import { part, request } from "../api";
import type {
  Account,
  Allowance,
  Allowances,
  NameAndPassword,
  PasswordChange,
  Redemption,
  UserCard,
  UserLink,
  UserView,
} from "../protocol";

export const accountApi = {
  signIn: (given: NameAndPassword) => request<Account>("POST", "account/sign-in", given),
  readLink: (token: string) => request<UserView>("POST", "account/link", { token }),
  redeem: (given: Redemption) => request<Account>("POST", "account/redeem", given),
  changePassword: (given: PasswordChange) => request<Account>("PUT", "account/password", given),
  allowance: () => request<Allowance | null>("GET", "account/allowance"),
};

export const usersApi = {
  list: () => request<UserCard[]>("GET", "users"),
  invite: (name: string) => request<UserLink>("POST", "users", { name }),
  reset: (id: string) => request<UserLink>("POST", `users/${part(id)}/reset`),
  remove: (id: string) => request<UserCard[]>("DELETE", `users/${part(id)}`),
  allowances: () => request<Allowances>("GET", "allowances"),
  allow: (id: string, tokens: number | null) =>
    request<Allowances>("PUT", `users/${part(id)}/allowance`, { tokens }),
  allowNewcomers: (tokens: number | null) =>
    request<Allowances>("PUT", "allowances/default", { tokens }),
};
