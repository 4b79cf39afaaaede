import type { Translated } from "../text/translated.ts";

export const en = {
  unsent: {
    title: "Unsent audio",
    body: "The server didn’t accept this audio. It stays on this device until you decide.",
    banner: "Some audio wasn’t accepted by the server. It is kept on this device.",
    review: "Review unsent audio",
    meeting_ended: "Recorded after the meeting ended",
    length_limit: "Past the length limit",
    not_found: "The meeting is no longer available",
    forbidden: "Not allowed in this meeting",
    other: "Refused by the server",
    import: "Import as a new meeting",
    importedTitle: "{{title}} (recovered)",
    discardTitle: "Discard this audio?",
    discardBody: "This is the only copy of these {{duration}}. You can’t undo this.",
    discardConfirm: "Discard audio",
  },
} as const;

export const ko: Translated<typeof en> = {
  unsent: {
    title: "보내지 못한 오디오",
    body: "서버가 받지 않은 오디오예요. 직접 정리할 때까지 이 기기에 보관해요.",
    banner: "서버가 받지 않은 오디오가 있어 이 기기에 보관했어요.",
    review: "보내지 못한 오디오 보기",
    meeting_ended: "회의가 종료된 뒤에 녹음됨",
    length_limit: "최대 녹음 시간 초과",
    not_found: "더 이상 열 수 없는 회의",
    forbidden: "이 회의에 녹음할 권한이 없음",
    other: "서버에서 거부됨",
    import: "새 회의로 가져오기",
    importedTitle: "{{title}} (복구됨)",
    discardTitle: "이 오디오를 버릴까요?",
    discardBody: "{{duration}} 분량의 이 오디오는 다른 곳에 남아 있지 않아요. 되돌릴 수 없어요.",
    discardConfirm: "오디오 버리기",
  },
};
