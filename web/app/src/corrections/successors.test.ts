import { expect, test } from "vitest";
import { rewrite, rowsAt, successorsOf } from "./successors.ts";

const row = (start, end, text) => ({
  kind: "speech",
  id: text,
  start_ms: start * 1000,
  end_ms: end * 1000,
  text,
});
const unclear = (start, end) => {
  const { text: _, ...times } = row(start, end, "unclear");
  return { ...times, kind: "untranscribed", cause: "unclear" };
};

/** The texts of the new rows, once `typed` is saved in place of `old`. */
function saved(old, typed, rows) {
  const written = rewrite(successorsOf(old, typed, rowsAt(old, rows)), typed);
  return rows.map((it) => written.find(({ row }) => row === it)?.text ?? it.text);
}

test.each([
  [
    "a row with the same borders, and not its neighbours",
    row(10, 13, "Jon sends the report."),
    "Sean sends the report.",
    [row(7, 10.2, "Good."), row(10.2, 13.1, "John sent the reports."), row(13, 15, "Fine.")],
    ["Good.", "Sean sends the report.", "Fine."],
  ],
  [
    "the middle of a longer row",
    row(10, 13, "Jon sends the report."),
    "Sean sends the report.",
    [row(8, 16, "That is settled. John sends the report, and then we meet.")],
    ["That is settled. Sean sends the report. and then we meet."],
  ],
  [
    "the end of one row and the start of the next",
    row(10, 14, "Jon sends the long report today."),
    "Sean sends the long report today.",
    [row(7, 13, "That is settled. John sends the long report"), row(13, 17, "today. We meet.")],
    ["That is settled. Sean sends the long report today.", "We meet."],
  ],
  [
    "two rows, of which one goes",
    row(10, 14, "Shall we start yes"),
    "Shall we start? Yes!",
    [row(10, 13, "Shall we start?"), row(13, 14, "Yes.")],
    ["Shall we start? Yes!", ""],
  ],
  [
    "a short row within its time, however that reads",
    row(10, 14, "Shall we start? Yes."),
    "Shall we start? Yes!",
    [row(10, 13, "Shall we start?"), row(13, 14, "No.")],
    ["Shall we start? Yes!", ""],
  ],
  [
    "words that the old row missed, without doubling them",
    row(11, 13, "send the report"),
    "Then I will send the report.",
    [row(7, 13, "That is settled. Then I will send the report.")],
    ["That is settled. Then I will send the report."],
  ],
  [
    "the repeat that was said at that time",
    row(18, 19, "Yes."),
    "Yes, sir.",
    [row(10, 19, "Yes. Is the report ready for the customer? Yes.")],
    ["Yes. Is the report ready for the customer? Yes, sir."],
  ],
  [
    "no word that only reads like what was typed",
    row(18, 19, "Hmm."),
    "Okay.",
    [row(10, 19, "Okay. Is the report ready for the customer? Hmm.")],
    ["Okay. Is the report ready for the customer? Okay."],
  ],
  [
    "the words at its time, if none read like it",
    row(14, 18, "Thank you."),
    "Nonsense",
    [row(10, 18, "aaa bbb ccc ddd")],
    ["aaa bbb Nonsense"],
  ],
  [
    "Korean that is spaced differently",
    row(10, 13, "김 대리 가 보고서 를 보내요"),
    "김 과장이 보고서를 보내요.",
    [row(7, 16, "그렇게 하죠. 김대리가 보고서를 보내요. 다음 안건입니다.")],
    ["그렇게 하죠. 김 과장이 보고서를 보내요. 다음 안건입니다."],
  ],
  [
    "a script without spaces",
    row(10, 13, "明日報告を送ります。"),
    "今日報告を送ります。",
    [row(7, 16, "わかりました。明日報告を送ります。次の議題です。")],
    ["わかりました。今日報告を送ります。次の議題です。"],
  ],
  [
    "nothing, for a line that is removed",
    row(10, 13, "John sends the report."),
    "",
    [row(8, 16, "That is settled. John sends the report. We meet.")],
    ["That is settled. We meet."],
  ],
  ["an unclear row that is still unclear", unclear(10, 13), "Typed", [unclear(10, 13)], ["Typed"]],
  ["no unclear row that is longer", unclear(10, 13), "Typed", [unclear(5, 13)], [undefined]],
  ["an unclear row that now has words", unclear(10, 13), "Typed", [row(10, 13, "A b.")], ["Typed"]],
])("a correction replaces %s", (_case, old, typed, rows, expected) => {
  expect(saved(old, typed, rows)).toEqual(expected);
});

test("the row that gets the correction is written first", () => {
  const [old, rows] = [row(0, 4, "Yes. Shall we?"), [row(0, 1, "Yes."), row(1, 4, "Shall we?")]];
  const texts = rewrite(successorsOf(old, "Mine", rows), "Mine").map(({ text }) => text);
  expect(texts).toEqual(["Mine", ""]);
});
