import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, hasCode, loginAccepted, loginNeeded } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Config, Me } from "../api/types.ts";
import { forgetLostWorkspaces } from "../meeting/cache.ts";
import { load, save } from "../offline/storage.ts";

export interface Credentials {
  email: string;
  password: string;
}

export interface NewAccount extends Credentials {
  token: string;
  name: string;
}

const RETRY_MS = 3000;

export const configQuery = queryOptions({
  queryKey: ["config"],
  async queryFn(): Promise<Config> {
    const config = await answer(api.GET("/api/v1/config"), "durations");
    save("config", config);
    return config;
  },
  initialData: () => load("config"),
  initialDataUpdatedAt: 0,
  refetchInterval: (query) => query.state.status === "error" && RETRY_MS,
});

/**
 * Null when nobody is logged in. A user whose login ran out stays, with `loginNeeded` set, so that
 * their outbox stays open and goes up as soon as they are back.
 */
export const userQuery = queryOptions({
  queryKey: ["user"],
  async queryFn({ queryKey }): Promise<Me | null> {
    try {
      return acceptUser(await answer(api.GET("/api/v1/me"), "workspaces"));
    } catch (error) {
      if (!hasCode(error, "unauthenticated")) throw error;
      return queryClient.getQueryData<Me | null>(queryKey) ?? null;
    }
  },
  initialData: (): Me | null | undefined => load("user"),
  initialDataUpdatedAt: 0,
  // Only a page that asks for a login looks again, in case another tab has logged in. Swapping
  // the user under any other page would end its recording without a word.
  refetchOnWindowFocus: () => loginNeeded.get(),
  refetchOnReconnect: false,
  refetchInterval: (query) => query.state.data === undefined && RETRY_MS,
});

export async function logIn(body: Credentials): Promise<void> {
  showUser(await answer(api.POST("/api/v1/session", { body }), "workspaces"));
}

/**
 * Asks the server whether the login still works, and sets `loginNeeded` if not. A 401 alone does
 * not prove that, since it may answer a request from before the latest login.
 */
export function recheckLogin(userId: string): void {
  if (!loginNeeded.get())
    answer(api.GET("/api/v1/me", asUser(userId)), "workspaces").catch(() => {});
}

/** For a user whom the server has just logged in. */
export function showUser(user: Me): void {
  queryClient.setQueryData(userQuery.queryKey, acceptUser(user));
}

/** Creates the first account, which the server logs in. The page follows with `finishSetup`. */
export function createFirstAccount(body: NewAccount & { workspace_name: string }): Promise<Me> {
  return answer(api.POST("/api/v1/setup", { body }), "workspaces");
}

export async function finishSetup(user: Me): Promise<void> {
  showUser(user);
  await queryClient.invalidateQueries({ queryKey: configQuery.queryKey });
}

export async function logOut(): Promise<void> {
  await answer(api.DELETE("/api/v1/session"));
  forgetUser();
  queryClient.setQueryData(userQuery.queryKey, null);
}

/** Keeps the server's latest word on the user who is logged in. */
export function rememberUser(user: Me): void {
  save("user", user);
  save("loginEnded", undefined);
  forgetLostWorkspaces(queryClient.getQueryData<Me | null>(["user"]), user);
}

/** Due dates are worked out in the account's time zone, which follows the device that was opened last. */
function reportTimeZone(user: Me): void {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!time_zone || time_zone === user.time_zone) return;
  // If this fails, the next visit tries again.
  api.PATCH("/api/v1/me", { ...asUser(user.id), body: { time_zone } }).catch(() => {});
}

function acceptUser(user: Me): Me {
  if (queryClient.getQueryData<Me | null>(["user"])?.id !== user.id) forgetUser();
  rememberUser(user);
  loginAccepted(user.id);
  reportTimeZone(user);
  return user;
}

function forgetUser(): void {
  save("user", undefined);
  save("loginEnded", undefined);
  save("meetings", undefined);
  forgetQueries();
}

function forgetQueries(): void {
  for (const kind of ["meetings", "workspaces", "account"]) {
    queryClient.removeQueries({ queryKey: [kind] });
  }
}

/**
 * Forgets all that was read under a login that has ended: it may have been ended from elsewhere
 * because this device was lost. Only the user's identity stays, which their outbox needs.
 */
function forgetWhatWasRead(): void {
  const saved = load("user");
  // What is saved may be another person's by now, who logged in from another tab.
  if (saved && saved.id === queryClient.getQueryData(userQuery.queryKey)?.id) {
    save("user", { ...saved, workspaces: [] });
    save("loginEnded", true);
    save("meetings", undefined);
  }
  forgetQueries();
}

loginNeeded.subscribe(() => loginNeeded.get() && forgetWhatWasRead());
