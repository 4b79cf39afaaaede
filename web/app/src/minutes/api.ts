import { queryOptions } from "@tanstack/react-query";
import { answer, api, asUser, forMeeting, hasCode } from "../api/client.ts";
import { queryClient } from "../api/query-client.ts";
import type { MeetingMinutes, Template, WrittenMinutes } from "../api/types.ts";
import { showMeeting } from "../meeting/api.ts";

/** The most characters in a title, a topic, an owner or a date. */
export const MAX_LABEL_LENGTH = 200;
export const MAX_ITEMS = 500;

/** A click on an action's checkbox. The action is known by its index and text in one revision. */
export interface Tick {
  index: number;
  revision: number;
  text: string;
  done: boolean;
}

/** Null until the minutes are written. */
export function minutesQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "minutes"],
    queryFn(): Promise<MeetingMinutes | null> {
      const request = api.GET("/api/v1/meetings/{meeting}/minutes", forMeeting(userId, id));
      return answer(request, "summary").catch((error) => {
        if (hasCode(error, "not_ready")) return null;
        throw error;
      });
    },
  });
}

export function revisionsQuery(userId: string, id: string) {
  return queryOptions({
    queryKey: ["meetings", id, "revisions"],
    async queryFn() {
      const request = api.GET(
        "/api/v1/meetings/{meeting}/minutes/revisions",
        forMeeting(userId, id),
      );
      return (await answer(request, "revisions")).revisions;
    },
    gcTime: 0,
  });
}

export function revisionQuery(userId: string, id: string, revision: number) {
  return queryOptions({
    queryKey: ["meetings", id, "revisions", revision],
    queryFn(): Promise<MeetingMinutes> {
      const options = { ...asUser(userId), params: { path: { meeting: id }, query: { revision } } };
      return answer(api.GET("/api/v1/meetings/{meeting}/minutes", options), "summary");
    },
  });
}

/** Fails with `minutes_changed` unless `baseRevision` is the current one. */
export function saveMinutes(
  userId: string,
  id: string,
  baseRevision: number,
  { title, summary, decisions, actions, questions }: WrittenMinutes,
): Promise<void> {
  const body = { base_revision: baseRevision, title, summary, decisions, actions, questions };
  const request = api.PUT("/api/v1/meetings/{meeting}/minutes", {
    ...forMeeting(userId, id),
    body,
  });
  return showMinutes(userId, id, answer(request, "summary"));
}

/** If the owner has just saved a new revision, the tick goes to the same action in that one. */
export async function tickAction(
  userId: string,
  id: string,
  { index, revision, text, done }: Tick,
): Promise<void> {
  function send(index: number, revision: number): Promise<void> {
    const options = {
      ...asUser(userId),
      params: { path: { meeting: id, index } },
      body: { revision, done },
    };
    const request = api.PUT("/api/v1/meetings/{meeting}/minutes/actions/{index}", options);
    return showMinutes(userId, id, answer(request, "summary"));
  }

  const { queryKey } = minutesQuery(userId, id);
  const placesIn = (minutes: MeetingMinutes | null | undefined): number[] =>
    minutes?.actions.flatMap((action, at) => (action.text === text ? at : [])) ?? [];
  const wasUnique = placesIn(queryClient.getQueryData(queryKey)).length === 1;
  await send(index, revision).catch((error) => {
    const current = queryClient.getQueryData(queryKey);
    const [place, ...others] = placesIn(current);
    const found = current && wasUnique && place !== undefined && others.length === 0;
    if (!hasCode(error, "minutes_changed") || !found) throw error;
    return send(place, current.revision);
  });
}

export async function regenerateMinutes(
  userId: string,
  id: string,
  body: { template?: Template; language?: string } = {},
): Promise<void> {
  const options = { ...forMeeting(userId, id), body };
  const request = api.POST("/api/v1/meetings/{meeting}/minutes/regenerate", options);
  showMeeting(userId, await answer(request, "owner_id"));
}

/**
 * Shows the minutes that a change returns. If it was refused as out of date, fetches the current.
 */
async function showMinutes(
  userId: string,
  id: string,
  change: Promise<MeetingMinutes>,
): Promise<void> {
  const { queryKey } = minutesQuery(userId, id);
  try {
    const minutes = await change;
    // A poll that set out earlier would bring the old ones back.
    await queryClient.cancelQueries({ queryKey });
    queryClient.setQueryData(queryKey, minutes);
  } catch (error) {
    if (hasCode(error, "minutes_changed")) await queryClient.invalidateQueries({ queryKey });
    throw error;
  }
}
