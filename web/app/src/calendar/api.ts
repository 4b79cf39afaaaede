import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { Calendar } from "../api/types.ts";

const POLL_MS = 60_000;
const POLL_WHILE_FETCHING_MS = 2000;
/** The server may wait a minute and a half for its turn, and as long for the calendar service. */
const FETCH_TIMEOUT_MS = 200_000;
const DAY_MS = 24 * 3600 * 1000;

const key = (userId: string) => ["account", userId, "calendars"];

export function calendarsQuery(userId: string) {
  return queryOptions({
    queryKey: key(userId),
    queryFn: () => answer(api.GET("/api/v1/me/calendars", asUser(userId)), "calendars"),
    refetchInterval: ({ state }) => pollInterval(state.data?.calendars),
  });
}

/** The device's date is in the key, so that a page with no network never shows yesterday's events. */
export function todayQuery(userId: string, now: number) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const options = { ...asUser(userId), params: { query: { time_zone } } };
  return queryOptions({
    queryKey: [...key(userId), new Date(now).toDateString()],
    queryFn: () => answer(api.GET("/api/v1/me/today", options), "events"),
    refetchInterval: ({ state }) => pollInterval(state.data?.calendars),
    // The next meeting can be started from it, even if the network went during this one.
    gcTime: DAY_MS,
  });
}

export async function addCalendar(userId: string, url: string): Promise<void> {
  const options = { ...asUser(userId), body: { url }, fetch: patientFetch };
  await answer(api.POST("/api/v1/me/calendars", options), "id").finally(() => reload(userId));
}

export async function refreshCalendar(userId: string, id: string): Promise<void> {
  const options = { ...asUser(userId), params: { path: { id } }, fetch: patientFetch };
  const request = api.POST("/api/v1/me/calendars/{id}/refresh", options);
  await answer(request, "id").finally(() => reload(userId));
}

export async function removeCalendar(userId: string, id: string): Promise<void> {
  const options = { ...asUser(userId), params: { path: { id } } };
  await answer(api.DELETE("/api/v1/me/calendars/{id}", options));
  queryClient.removeQueries({ queryKey: key(userId), type: "inactive" });
  await reload(userId);
}

function reload(userId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: key(userId) });
}

function pollInterval(calendars: Calendar[] = []): number {
  return calendars.some(({ refreshing }) => refreshing) ? POLL_WHILE_FETCHING_MS : POLL_MS;
}

function patientFetch(request: Request): Promise<Response> {
  return fetch(request, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
}
