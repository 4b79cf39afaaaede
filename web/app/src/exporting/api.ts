import { ApiError, asUser, timedFetch, toApiError } from "../api/client.ts";

export const FORMATS = ["docx", "md", "txt", "srt", "vtt", "rttm", "json"] as const;

/** `language` is that of the headings. The date is given in this device's time zone. */
export function exportUrl(id: string, format: (typeof FORMATS)[number], language: string): string {
  // A browser that cannot tell its time zone gives none.
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  return `/api/v1/meetings/${id}/export?${new URLSearchParams({ format, language, time_zone })}`;
}

export async function minutesAsText(userId: string, id: string, language: string): Promise<string> {
  const url = `${exportUrl(id, "txt", language)}&part=minutes`;
  const response = await timedFetch(new Request(url, asUser(userId))).catch(() => {
    throw new ApiError("unreachable");
  });
  // A captive portal also says 200, but offers no file.
  if (response.ok && response.headers.has("content-disposition")) return response.text();
  throw await toApiError(await response.json().catch(() => undefined), response.status);
}
