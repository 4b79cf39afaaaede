import type { Translated } from "../text/translated.ts";

export const en = {
  notes: {
    title: "Notes",
    note: "Note",
    bookmark: "Bookmark",
    placeholder: "Add a note",
    add: "Add the note",
    addBookmark: "Bookmark this moment",
    added: "Note added",
    bookmarked: "Bookmarked",
    edit: "Edit this note",
    delete: "Delete this note",
    deleteTitle: "Delete this note?",
    deleteBody: "You can’t undo this.",
    waiting: "Waiting on this device",
    refused: "Not accepted by the server",
    banner: "A note wasn’t accepted by the server. It is kept on this device.",
    review: "Review unsent notes",
    unsentTitle: "Unsent notes",
    unsentBody:
      "The server didn’t accept these notes. They stay on this device until you discard them.",
    copy: "Copy",
    copied: "Note copied",
  },
} as const;

export const ko: Translated<typeof en> = {
  notes: {
    title: "메모",
    note: "메모",
    bookmark: "북마크",
    placeholder: "메모 남기기",
    add: "메모 추가",
    addBookmark: "지금 위치 북마크",
    added: "메모를 남겼어요",
    bookmarked: "북마크했어요",
    edit: "메모 수정",
    delete: "메모 삭제",
    deleteTitle: "이 메모를 삭제할까요?",
    deleteBody: "삭제하면 되돌릴 수 없어요.",
    waiting: "이 기기에서 대기 중",
    refused: "서버에 저장되지 않음",
    banner: "서버가 받지 않은 메모가 있어 이 기기에 보관했어요.",
    review: "보내지 못한 메모 보기",
    unsentTitle: "보내지 못한 메모",
    unsentBody: "서버가 받지 않은 메모예요. 직접 버릴 때까지 이 기기에 보관해요.",
    copy: "복사",
    copied: "메모를 복사했어요",
  },
};
