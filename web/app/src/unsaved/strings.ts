import type { Translated } from "../text/translated.ts";

export const en = {
  unsaved: {
    title: "Leave without saving?",
    body: "You changed settings on this page, and haven’t saved them.",
    stay: "Keep editing",
    leave: "Discard and leave",
  },
} as const;

export const ko: Translated<typeof en> = {
  unsaved: {
    title: "저장하지 않고 나갈까요?",
    body: "이 페이지에서 바꾼 설정을 아직 저장하지 않았어요.",
    stay: "계속 수정",
    leave: "저장 안 하고 나가기",
  },
};
