import createClient from "openapi-fetch";
import { load } from "../offline/storage.ts";
import { createSignal } from "../ui/signal.ts";
import type { paths } from "./types.ts";

const TIMEOUT_MS = 20_000;

export function timedFetch(request: Request): Promise<Response> {
  return fetch(request, { signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export const api = createClient<paths>({ fetch: timedFetch });

/** The server no longer takes this page's login. Logging in clears it, and reloading does not. */
export const loginNeeded = createSignal(load("loginEnded") ?? false);

/** The page's user. Each login makes a new object, so `checkLogin` can tell that one happened. */
let login = { userId: load("user")?.id };
let loginCheck: Promise<void> | undefined;

export function loginAccepted(userId: string): void {
  login = { userId };
  loginNeeded.set(false);
}

/**
 * A request that failed. `code` is the server's error code, `unreachable` if no answer came from
 * Ieum, or a code of the page's own for a request that it could not make. `status` is 0 if there
 * was no answer. `field` is the part of the request that was refused.
 */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    readonly status = 0,
    readonly field?: string,
  ) {
    super(code);
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.code === code;
}

/**
 * Names the user that a request is for. The server refuses it if another tab has logged in as
 * someone else, whose meetings must not show on this page.
 */
export function asUser(userId: string): { headers: Record<string, string> } {
  return { headers: { "Ieum-User": userId } };
}

/**
 * The body of a successful answer. Anything else throws an `ApiError`. A captive portal also says
 * 200, so the body must have the `expected` field, or with none named the status must be 204.
 */
export async function answer<T>(
  request: Promise<{ data?: T; error?: unknown; response: Response }>,
  expected?: keyof T,
): Promise<T> {
  const result = await request.catch(() => {
    throw new ApiError("unreachable");
  });
  const genuine = expected ? result.data?.[expected] !== undefined : result.response.status === 204;
  if (genuine) return result.data as T;
  throw await toApiError(result.error, result.response.status);
}

export async function toApiError(body: unknown, status: number): Promise<ApiError> {
  const { code, field } = (body ?? {}) as { code?: unknown; field?: string };
  if ((code === "unauthenticated" || code === "wrong_user") && !loginNeeded.get()) {
    loginCheck ??= checkLogin().finally(() => {
      loginCheck = undefined;
    });
    await loginCheck;
  }
  return new ApiError(typeof code === "string" ? code : "unreachable", status, field);
}

/**
 * A 401 may answer a request that set out before the latest login, here or in another tab. So the
 * server is asked once more, and the 401 stands unless it now accepts this user.
 */
async function checkLogin(): Promise<void> {
  const checked = login;
  const result = checked.userId
    ? await api.GET("/api/v1/me", asUser(checked.userId)).catch(() => undefined)
    : undefined;
  if (login === checked && !result?.data?.workspaces) loginNeeded.set(true);
}

export function forMeeting(userId: string, meeting: string) {
  return { ...asUser(userId), params: { path: { meeting } } };
}

export function forWorkspace(userId: string, workspace: string) {
  return { ...asUser(userId), params: { path: { workspace } } };
}
