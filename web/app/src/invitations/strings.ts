import type { Translated } from "../text/translated.ts";

export const en = {
  join: {
    title: "Join {{name}}",
    create: "You’ve been invited. Create an account to record and read meetings with your team.",
    logIn: "Log in to accept the invitation.",
    as: "You’ll join as {{email}}.",
    accept: "Join",
    haveAccount: "I already have an account",
    noAccount: "I need an account",
    goneTitle: "This invitation can’t be used",
  },
  error: {
    bad_invitation:
      "The invitation was already used, has expired or was revoked. Ask for a new link.",
  },
} as const;

export const ko: Translated<typeof en> = {
  join: {
    title: "{{name}}에 참여하기",
    create: "초대를 받았어요. 계정을 만들고 팀과 함께 회의를 기록해 보세요.",
    logIn: "로그인하고 초대를 수락하세요.",
    as: "{{email}} 계정으로 참여해요.",
    accept: "참여하기",
    haveAccount: "이미 계정이 있어요",
    noAccount: "계정이 없어요",
    goneTitle: "쓸 수 없는 초대 링크예요",
  },
  error: { bad_invitation: "이미 사용했거나 만료 또는 해지된 초대예요. 새 링크를 요청해 주세요." },
};
