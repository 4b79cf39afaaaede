import type { Translated } from "../text/translated.ts";

export const en = {
  tags: {
    title: "Tags",
    add: "Add tags",
    edit: "Edit tags",
    new: "New tags",
    newHint: "Put a comma between them.",
    known: "Used in this workspace",
  },
} as const;

export const ko: Translated<typeof en> = {
  tags: {
    title: "태그",
    add: "태그 추가",
    edit: "태그 수정",
    new: "새 태그",
    newHint: "여러 개는 쉼표로 구분하세요.",
    known: "이 워크스페이스에서 쓰는 태그",
  },
};
