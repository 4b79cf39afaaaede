import { expect, test } from "vitest";
import { differs, findIncomplete, fromDraft, newItem, newTopic, toDraft } from "./draft.ts";

const written = {
  title: "Launch",
  summary: [
    { text: "Late", rows: ["1"], topic: "Plan" },
    { text: "Over", rows: ["2"], topic: "Plan" },
    { text: "Lunch", rows: [] },
  ],
  decisions: [{ text: "Friday", rows: ["3", "4"] }],
  actions: [
    { text: "Call", rows: ["5"], owner: "Sales", due: "Monday", done: true },
    { text: "Write", rows: ["6"] },
  ],
  questions: [],
};
const minutes = { ...written, revision: 2 };

test("a draft that was not touched gives the same minutes", () => {
  const draft = toDraft(minutes);
  expect(draft.topics.map(({ name, items }) => [name, items.length])).toEqual([
    ["Plan", 2],
    ["", 1],
  ]);
  expect(fromDraft(draft, minutes)).toEqual(written);
  expect(differs({ ...draft, questions: [newItem()] }, minutes)).toBe(false);
});

test("what is blank is left out, and a renamed topic covers its items", () => {
  const draft = toDraft(minutes);
  const changed = {
    ...draft,
    title: " ",
    topics: [{ ...draft.topics[0], name: " Dates " }],
    decisions: [{ ...draft.decisions[0], text: "\n" }],
  };
  const saved = fromDraft(changed, minutes);
  expect(saved).toMatchObject({ title: undefined, decisions: [] });
  expect(saved.summary.map(({ topic }) => topic)).toEqual(["Dates", "Dates"]);
  expect(differs(changed, minutes)).toBe(true);
});

test("a tick set elsewhere during the edit stays with its action", () => {
  const draft = toDraft(minutes);
  const reordered = { ...draft, actions: draft.actions.toReversed() };
  const actions = [
    { ...written.actions[0], done: false },
    { ...written.actions[1], done: true },
  ];
  const ticks = (current) => fromDraft(reordered, current).actions.map(({ done }) => !!done);
  expect(ticks({ ...minutes, actions })).toEqual([true, false]);
  // Another revision's actions are other actions.
  expect(ticks({ ...minutes, actions, revision: 3 })).toEqual([false, true]);
});

test("an owner, a date or a new topic with no text is not dropped unasked", () => {
  const draft = toDraft(minutes);
  for (const typed of [{ owner: "Mina" }, { due: "Friday" }]) {
    const changed = { ...draft, actions: [...draft.actions, { ...newItem(), ...typed }] };
    expect(findIncomplete(changed)).toEqual({ kind: "action", number: 3 });
    expect(differs(changed, minutes)).toBe(true);
  }
  const topics = [...draft.topics, { ...newTopic(), name: "Staff", items: [newItem()] }];
  expect(findIncomplete({ ...draft, topics })).toEqual({ kind: "topic", name: "Staff" });
  const emptied = [{ ...draft.topics[0], items: [] }];
  expect(findIncomplete({ ...draft, topics: emptied, actions: [newItem()] })).toBeUndefined();
});

test("an edit keeps a doubt, and leaves an owner's name to the server if they are a speaker", () => {
  const action = { text: "Call", rows: ["5"], owner_speaker: "speaker-2", unverified: true };
  const marked = { ...minutes, actions: [{ ...action, owner: "Mina" }] };
  expect(fromDraft(toDraft(marked), marked).actions).toEqual([action]);

  // Its row was given to somebody else during the edit.
  const moved = { ...action, owner_speaker: "speaker-3" };
  expect(fromDraft(toDraft(marked), { ...marked, actions: [moved] }).actions).toEqual([moved]);
});

test("a decision stays superseded through an edit, until the mark is taken off", () => {
  const marked = { ...minutes, decisions: [{ text: "Friday", rows: ["3"], superseded: true }] };
  const draft = toDraft(marked);
  const saved = (fields: object): unknown =>
    fromDraft({ ...draft, decisions: [{ ...draft.decisions[0], ...fields }] }, marked).decisions;
  expect(saved({ text: "May" })).toEqual([{ text: "May", rows: ["3"], superseded: true }]);
  expect(saved({ superseded: false })).toEqual([{ text: "Friday", rows: ["3"] }]);
});
