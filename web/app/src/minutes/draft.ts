/** Minutes in the shape that the editor works on, and back. */

import type { MeetingMinutes, MinutesItem, WrittenMinutes } from "../api/types.ts";

export const LISTS = ["decisions", "actions", "questions"] as const;
export type List = (typeof LISTS)[number];

export interface DraftItem extends MinutesItem {
  readonly key: number;
  /** Its place in the list that the draft began from. */
  readonly from?: number;
}

export interface Topic<Item = DraftItem> {
  readonly key: number;
  readonly name: string;
  readonly items: readonly Item[];
  /** It was added in this draft. An older one is removed by taking its points away. */
  readonly isNew?: boolean;
}

export interface Draft extends Record<List, readonly DraftItem[]> {
  readonly baseRevision: number;
  readonly title: string;
  readonly topics: readonly Topic[];
}

let lastKey = 0;

export function newItem(): DraftItem {
  return { key: ++lastKey, text: "", rows: [] };
}

export function newTopic(): Topic {
  return { key: ++lastKey, name: "", items: [], isNew: true };
}

/** Neighbours of one topic stand under one heading. */
export function byTopic<Item extends MinutesItem>(summary: readonly Item[]): Topic<Item>[] {
  const topics: { key: number; name: string; items: Item[] }[] = [];
  for (const [index, item] of summary.entries()) {
    const name = item.topic ?? "";
    const last = topics.at(-1);
    if (last?.name === name) last.items.push(item);
    else topics.push({ key: -1 - index, name, items: [item] });
  }
  return topics;
}

export function toDraft(minutes: MeetingMinutes): Draft {
  const keyed = (items: MinutesItem[]): DraftItem[] =>
    items.map((item, from) => ({ ...item, key: ++lastKey, from }));
  const topics = byTopic(keyed(minutes.summary));
  return {
    baseRevision: minutes.revision,
    title: minutes.title ?? "",
    topics: topics.length > 0 ? topics : [newTopic()],
    decisions: keyed(minutes.decisions),
    actions: keyed(minutes.actions),
    questions: keyed(minutes.questions),
  };
}

/**
 * Turns a draft into minutes to save, without its blank items. Ticks, and owners who are speakers,
 * come from `current`, since they may have changed during the edit without a new revision.
 */
export function fromDraft(draft: Draft, current: MeetingMinutes): WrittenMinutes {
  const label = (text = ""): string | undefined => text.trim() || undefined;
  const written = (items: readonly DraftItem[], more = (_: DraftItem) => ({})): MinutesItem[] =>
    items
      .filter(({ text }) => text.trim())
      .map((item) => {
        const { text, rows, unverified } = item;
        return { text: text.trim(), rows, unverified, ...more(item) };
      });
  const latest = current.revision === draft.baseRevision ? current.actions : [];
  return {
    title: label(draft.title),
    summary: draft.topics.flatMap(({ name, items }) =>
      written(items, () => ({ topic: label(name) })),
    ),
    decisions: written(draft.decisions, (item) => ({ superseded: item.superseded || undefined })),
    actions: written(draft.actions, (item) => {
      const now = latest[item.from ?? -1] ?? item;
      // Typing an owner takes the link to a speaker away.
      const { owner, owner_speaker } = item.owner_speaker ? now : item;
      const { done, tick_count } = now;
      // The server fills a speaker's name in.
      const name = owner_speaker ? undefined : label(owner);
      return { owner: name, owner_speaker, due: label(item.due), done, tick_count };
    }),
    questions: written(draft.questions),
  };
}

/** Something typed that has no text to belong to, and that saving would drop. */
export type Incomplete = { kind: "action"; number: number } | { kind: "topic"; name: string };

export function findIncomplete(draft: Draft): Incomplete | undefined {
  const blank = (text = ""): boolean => text.trim() === "";
  const topic = draft.topics.find(
    ({ name, items, isNew }) => isNew && !blank(name) && items.every(({ text }) => blank(text)),
  );
  if (topic) return { kind: "topic", name: topic.name.trim() };
  const index = draft.actions.findIndex(
    ({ text, owner, due }) => blank(text) && !(blank(owner) && blank(due)),
  );
  return index < 0 ? undefined : { kind: "action", number: index + 1 };
}

export function countItems(draft: Draft): number {
  const lists = [...draft.topics.map((topic) => topic.items), ...LISTS.map((list) => draft[list])];
  return lists.reduce((sum, items) => sum + items.length, 0);
}

/** Whether closing the editor would lose anything that was typed. */
export function differs(draft: Draft, current: MeetingMinutes): boolean {
  const saved = (one: Draft): string => JSON.stringify(fromDraft(one, current));
  return saved(draft) !== saved(toDraft(current)) || findIncomplete(draft) !== undefined;
}
