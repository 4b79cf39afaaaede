import i18next from "i18next";
import { expect, test } from "vitest";
import { workspaceName } from "./name.ts";
import { ko } from "./strings.ts";

test("a workspace that is named by an email address reads as that person's", async () => {
  const t = await i18next
    .createInstance()
    .init({ lng: "ko", resources: { ko: { translation: ko } } });
  expect(workspaceName("mina@example.com", t)).toBe("mina의 워크스페이스");
  expect(workspaceName("Design @ Acme", t)).toBe("Design @ Acme");
});
