const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;

/** A position or a running time: `4:05`, `1:04:05`. */
export function clock(ms: number): string {
  const [hours, minutes, seconds] = split(Math.floor(ms / SECOND_MS));
  const pad = (value: number): string => String(value).padStart(2, "0");
  return hours > 0 ? `${hours}:${pad(minutes)}:${pad(seconds)}` : `${minutes}:${pad(seconds)}`;
}

/** A length in words. Seconds stop mattering from ten minutes on. */
export function duration(ms: number, language: string): string {
  const stepMs = ms < 10 * MINUTE_MS ? SECOND_MS : MINUTE_MS;
  const roundedMs = Math.max(Math.round(ms / stepMs) * stepMs, ms > 0 ? SECOND_MS : 0);
  const [hours, minutes, seconds] = split(roundedMs / SECOND_MS);
  const parts = Object.entries({ hour: hours, minute: minutes, second: seconds });
  return parts
    .filter(([unit, value]) => value > 0 || (roundedMs === 0 && unit === "second"))
    .map(([unit, value]) => value.toLocaleString(language, { style: "unit", unit }))
    .join(" ");
}

/** A length to put after "about": whole minutes, unless it is under one. */
export function roughDuration(ms: number, language: string): string {
  return duration(ms < MINUTE_MS ? ms : Math.round(ms / MINUTE_MS) * MINUTE_MS, language);
}

/** A limit to put after "within": whole days, rounded up. */
export function wholeDays(ms: number, language: string): string {
  const days = Math.ceil(ms / (24 * 60 * MINUTE_MS));
  return days.toLocaleString(language, { style: "unit", unit: "day", unitDisplay: "long" });
}

export function timeOfDay(at: number, language: string): string {
  return new Date(at).toLocaleTimeString(language, { timeStyle: "short" });
}

export function dateAndTime(at: number, language: string): string {
  return new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function date(at: number, language: string): string {
  return new Date(at).toLocaleDateString(language, {
    year: "numeric",
    month: "short",
    day: "numeric",
  });
}

/** Rounds down, so that 100% means done. */
export function percent(share: number, language: string): string {
  return (Math.floor(share * 100) / 100).toLocaleString(language, { style: "percent" });
}

/** A part of a whole. It is never 0%, which would say that there is none. */
export function roundedPercent(share: number, language: string): string {
  return Math.max(share, 0.01).toLocaleString(language, { style: "percent" });
}

export function fileSize(bytes: number, language: string): string {
  const power = Math.min(Math.max(1, Math.floor(Math.log10(bytes) / 3)), 3);
  const unit = ["kilobyte", "megabyte", "gigabyte"][power - 1];
  return (bytes / 1000 ** power).toLocaleString(language, {
    style: "unit",
    unit,
    maximumSignificantDigits: 3,
  });
}

export function day(at: number, language: string): string {
  const date = new Date(at);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language, {
    weekday: "long",
    month: "long",
    day: "numeric",
    year,
  });
}

/** A moment on a day given as `YYYY-MM-DD`, which is the same day in every time zone. */
export function noonOf(date: string): number {
  return new Date(`${date}T12:00`).getTime();
}

/** Counts midnights in the local time zone, where a day is not always 24 hours long. */
export function daysAgo(at: number, now: number): number {
  const midnight = (time: number): number => new Date(time).setHours(0, 0, 0, 0);
  return Math.round((midnight(now) - midnight(at)) / (24 * 60 * MINUTE_MS));
}

function split(seconds: number): [hours: number, minutes: number, seconds: number] {
  return [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
}
