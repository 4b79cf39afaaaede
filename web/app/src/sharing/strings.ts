import type { Translated } from "../text/translated.ts";

export const en = {
  sharing: {
    open: "Share",
    title: "Share this meeting",
    who: "Who in the workspace sees it",
    members: "Every member",
    onlyMe: "Only me",
    private: "Private",
    links: "Links",
    linksHint:
      "Anyone with a link can read the minutes without logging in, even if the meeting is private. A link never gives audio or notes.",
    readOnly: "Read-only",
    noMinutes: "The minutes haven’t been written yet.",
    goneTitle: "This link doesn’t work",
    goneBody:
      "It has expired, was revoked or is incomplete, or the meeting was deleted. Ask for a new one.",
  },
  links: {
    withTranscript: "Include the transcript",
    expiry: "Expires",
    never: "Never",
    after: "After {{days}}",
    password: "Password (optional)",
    passwordLength: "8 or more characters",
    whole: "Minutes and transcript",
    minutesOnly: "Minutes only",
    hasPassword: "Has a password",
    noExpiry: "Never expires",
    lockedTitle: "This link has a password",
    lockedBody: "Whoever sent you the link can give it to you.",
    unlock: "Open",
    hasGaps: "Part of this meeting wasn’t recorded or transcribed, so the minutes don’t cover it.",
  },
  audience: {
    label: "Who will see it",
    members: "Everyone in {{workspace}}",
    membersHint: "Members can read the transcript as it appears, and the minutes.",
    privateHint: "Nobody else sees that it exists. You can share it later.",
    recovered:
      "An import is seen by those who see its meeting, or only by you if that can’t be checked.",
  },
  privateLinks: {
    title: "Revoke its links too?",
    body: "The workspace no longer sees this meeting, but anyone with one of its links can still read it.",
    confirm: "Revoke all links",
  },
  error: { wrong_link_password: "That isn’t this link’s password." },
} as const;

export const ko: Translated<typeof en> = {
  sharing: {
    open: "공유",
    title: "회의 공유",
    who: "워크스페이스 공개 범위",
    members: "모든 멤버",
    onlyMe: "나만 보기",
    private: "비공개",
    links: "링크로 공유",
    linksHint:
      "링크가 있으면 누구나 로그인 없이 회의록을 볼 수 있어요. 비공개 회의도 마찬가지예요. 오디오와 메모는 공유되지 않아요.",
    readOnly: "읽기 전용",
    noMinutes: "아직 회의록이 없어요.",
    goneTitle: "열 수 없는 링크예요",
    goneBody: "만료·해지되었거나 잘못된 링크이거나, 회의가 삭제되었어요. 새 링크를 요청해 주세요.",
  },
  links: {
    withTranscript: "대화 기록도 함께 공유",
    expiry: "만료",
    never: "만료 없음",
    after: "{{days}} 뒤",
    password: "비밀번호 (선택)",
    passwordLength: "8자 이상",
    whole: "회의록과 대화 기록",
    minutesOnly: "회의록만",
    hasPassword: "비밀번호 있음",
    noExpiry: "만료 없음",
    lockedTitle: "비밀번호가 필요한 링크예요",
    lockedBody: "링크를 보낸 사람에게 받은 비밀번호를 입력하세요.",
    unlock: "열기",
    hasGaps: "녹음되지 않았거나 글로 옮기지 못한 구간이 있어요. 그 내용은 회의록에 없어요.",
  },
  audience: {
    label: "공개 범위",
    members: "{{workspace}}의 모든 멤버",
    membersHint: "멤버들이 대화 기록을 실시간으로 보고, 회의록도 읽을 수 있어요.",
    privateHint: "다른 사람에게는 회의가 있다는 것도 보이지 않아요. 나중에 공유할 수 있어요.",
    recovered: "가져온 회의는 원래 회의와 공개 범위가 같고, 확인할 수 없으면 나만 볼 수 있어요.",
  },
  privateLinks: {
    title: "공유 링크도 해지할까요?",
    body: "이제 워크스페이스에는 보이지 않지만, 링크가 있는 사람은 여전히 이 회의를 볼 수 있어요.",
    confirm: "링크 모두 해지",
  },
  error: { wrong_link_password: "비밀번호가 맞지 않아요." },
};
