import type { Translated } from "../text/translated.ts";

export const en = {
  keys: {
    once: "Copy it now. It can’t be shown again.",
    created: "Created {{date}}",
    expires: "Valid until {{date}}",
    revoke: "Revoke",
    revokeTitle: "Revoke “{{name}}”?",
    invitations: {
      name: "Who is it for? (optional)",
      create: "Create link",
      issued: "Invitation link",
      unnamed: "Invitation",
      none: "No invitations are waiting.",
      revokeBody: "Nobody can join with this link any more.",
    },
    shares: {
      name: "Who is it for? (optional)",
      create: "Create link",
      issued: "Share link",
      unnamed: "Share link",
      none: "No links have been shared.",
      revokeBody: "Nobody can open the meeting with this link any more.",
    },
    scopes: { read: "Read only", full: "Read and change" },
    tokens: {
      name: "What is it for? (optional)",
      create: "Create token",
      issued: "API token",
      unnamed: "API token",
      none: "You have no tokens.",
      revokeBody: "Programs that use this token stop working.",
    },
  },
} as const;

export const ko: Translated<typeof en> = {
  keys: {
    once: "다시 볼 수 없으니 지금 복사해 두세요.",
    created: "{{date}} 생성",
    expires: "{{date}}까지 유효",
    revoke: "해지",
    revokeTitle: "‘{{name}}’ 해지할까요?",
    invitations: {
      name: "받는 사람 (선택)",
      create: "링크 만들기",
      issued: "초대 링크",
      unnamed: "초대 링크",
      none: "대기 중인 초대가 없어요.",
      revokeBody: "이 링크로는 더 이상 참여할 수 없어요.",
    },
    shares: {
      name: "받는 사람 (선택)",
      create: "링크 만들기",
      issued: "공유 링크",
      unnamed: "공유 링크",
      none: "공유한 링크가 없어요.",
      revokeBody: "이 링크로는 더 이상 회의를 열 수 없어요.",
    },
    scopes: { read: "읽기 전용", full: "읽기 및 변경" },
    tokens: {
      name: "용도 (선택)",
      create: "토큰 만들기",
      issued: "API 토큰",
      unnamed: "API 토큰",
      none: "만든 토큰이 없어요.",
      revokeBody: "이 토큰을 쓰는 프로그램은 더 이상 동작하지 않아요.",
    },
  },
};
