import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { answer, api, asUser } from "../api/client.ts";
import type { Asked, Asking } from "../api/types.ts";

export const MAX_QUESTION_LENGTH = 500;
/** A little over the server's limit for a local model. */
const ANSWER_TIMEOUT_MS = 320_000;
const KEEP_ANSWER_MS = 10 * 60_000;

/** It sets out after `waitMs`, unless nobody wants it by then. */
export function passagesQuery(userId: string, asking: Asking, waitMs = 0) {
  return queryOptions({
    // Under "meetings", so that it is forgotten with them at a change of user.
    queryKey: ["meetings", "ask", asking],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      signal.throwIfAborted();
      const options = { ...asUser(userId), body: { ...asking, answer: false } };
      return answer(api.POST("/api/v1/ask", options), "passages");
    },
    // Passages quote meetings that may since have been deleted or hidden, so none are kept for Back.
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
}

/**
 * An answer may take minutes, so it is kept for Back. It is shown again only if the question has
 * just `found` the same passages. One that nobody waits for any more is called off.
 */
export function answerQuery(userId: string, asking: Asking, found: Asked) {
  const sources = found.passages.map(({ meeting_id, title, text }) => [meeting_id, title, text]);
  return queryOptions({
    queryKey: ["meetings", "answer", asking, sources],
    queryFn({ signal: unwanted }) {
      const signal = AbortSignal.any([unwanted, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]);
      const patiently = (request: Request) => fetch(request, { signal });
      const options = { ...asUser(userId), body: asking, fetch: patiently };
      return answer(api.POST("/api/v1/ask", options), "passages");
    },
    gcTime: KEEP_ANSWER_MS,
    staleTime: Number.POSITIVE_INFINITY,
  });
}
