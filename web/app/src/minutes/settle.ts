import type { MinutesItem, WrittenMinutes } from "../api/types.ts";

/** The minutes after a person has confirmed or removed one of their unverified items. */
export function settled(
  minutes: WrittenMinutes,
  item: MinutesItem,
  verdict: "confirm" | "remove",
): WrittenMinutes {
  const kept = verdict === "confirm" ? [{ ...item, unverified: undefined }] : [];
  const settle = (items: MinutesItem[]): MinutesItem[] =>
    items.flatMap((one) => (one === item ? kept : one));
  return {
    title: minutes.title,
    summary: settle(minutes.summary),
    decisions: settle(minutes.decisions),
    actions: settle(minutes.actions),
    questions: settle(minutes.questions),
  };
}
