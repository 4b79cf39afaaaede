import { createInstance } from "i18next";
import { expect, test } from "vitest";
import { refusalText } from "./refusal-text.ts";
import { en, ko } from "./strings.ts";

test.each([
  ["en", "actions[1].owner", "Check “Action 2 › Owner”."],
  ["en", "password", "Check “Password”. It takes 8 to 1,024 characters."],
  ["en", "some_new_field", "Check “some_new_field”."],
  ["ko", "decisions[0].topic", "‘결정 사항 1 › 주제’ 항목을 확인해 주세요."],
])("in %s, a refusal of %s names it", async (lng, field, text) => {
  const resources = { en: { translation: en }, ko: { translation: ko } };
  const t = await createInstance().init({ lng, resources });
  expect(refusalText(field, undefined, t)).toBe(text);
});
