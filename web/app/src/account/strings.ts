import type { Translated } from "../text/translated.ts";

export const en = {
  account: {
    title: "Your account",
    profile: "Profile",
    profileHint: "Your name is shown to other members, and in meetings where you speak.",
    name: "Your name",
    passwordHint: "Changing it logs you out on your other devices.",
    noPassword: "You log in through your organisation, so you have no password here.",
    current: "Current password",
    new: "New password",
    again: "New password again",
    tokens: "API tokens",
    tokensHint:
      "A token lets a program or an AI assistant into every meeting that you can see. Keep it as safe as a password.",
    scope: "What a new token may do",
  },
  passwordTokens: {
    revoke: "Also revoke my API tokens ({{number}})",
    hint: "Otherwise they go on working. Programs that use them will need new ones.",
  },
  logins: {
    title: "Devices",
    hint: "Where you’re logged in.",
    current: "This device",
    used: "Last used around {{date}}",
    began: "Logged in {{date}}",
    unknown: "Unknown browser",
    endTitle: "Log out {{name}}?",
    endBody: "If it’s recording, that stops. Its audio uploads after the next login there.",
  },
  error: {
    wrong_password: "That isn’t your current password.",
    passwords_differ: "The two new passwords don’t match.",
  },
} as const;

export const ko: Translated<typeof en> = {
  account: {
    title: "내 계정",
    profile: "프로필",
    profileHint: "멤버 목록과 내가 말한 회의에 이 이름이 표시돼요.",
    name: "내 이름",
    passwordHint: "비밀번호를 바꾸면 다른 기기에서는 로그아웃돼요.",
    noPassword: "조직 계정으로 로그인하고 있어서 비밀번호가 따로 없어요.",
    current: "현재 비밀번호",
    new: "새 비밀번호",
    again: "새 비밀번호 확인",
    tokens: "API 토큰",
    tokensHint:
      "토큰이 있는 프로그램이나 AI 어시스턴트는 내가 볼 수 있는 모든 회의에 접근해요. 비밀번호처럼 안전하게 보관하세요.",
    scope: "새 토큰의 권한",
  },
  passwordTokens: {
    revoke: "API 토큰 {{number}}개도 함께 해지",
    hint: "해지하지 않은 토큰은 계속 쓸 수 있어요. 해지하면 프로그램에 새 토큰을 넣어야 해요.",
  },
  logins: {
    title: "기기",
    hint: "지금 로그인되어 있는 기기예요.",
    current: "이 기기",
    used: "{{date}}경 마지막 사용",
    began: "{{date}} 로그인",
    unknown: "알 수 없는 브라우저",
    endTitle: "{{name}}에서 로그아웃할까요?",
    endBody: "녹음 중이라면 녹음이 멈춰요. 오디오는 그 기기에서 다시 로그인하면 업로드돼요.",
  },
  error: {
    wrong_password: "현재 비밀번호가 맞지 않아요.",
    passwords_differ: "새 비밀번호가 서로 달라요.",
  },
};
