import type { Translated } from "../text/translated.ts";

export const en = {
  provider: {
    continue: "Continue with {{name}}",
    title: "Single sign-on",
    hint: "Connect {{name}} once, and you can log in to this account with it.",
    connect: "Connect {{name}}",
    later: "Connecting leaves this page, so pause or end the recording first.",
    connected: "You can log in with {{name}}.",
  },
  disconnect: {
    open: "Disconnect {{name}}",
    title: "Disconnect {{name}}?",
    body: "You’ll log in with your password only. Enter it, to be sure that you can still get in.",
    confirm: "Disconnect",
  },
  error: {
    provider_unavailable: "The sign-in service can’t be reached right now. Try again later.",
    sign_in_failed: "Signing in didn’t finish. Please try again.",
    sign_in_denied:
      "Signing in was cancelled, or the sign-in service doesn’t let this account use Ieum. If you didn’t cancel, ask its administrator for access.",
    no_email:
      "The sign-in service gave no email address for you. Ask its administrator to add one to your account.",
    provider_mismatch:
      "Single sign-on isn’t set up correctly on this server. Tell its administrator; the server’s log has the cause.",
    not_invited:
      "No account is connected to this sign-in. If you have one, log in with its password, then connect single sign-on under “Your account”. If not, ask a workspace’s owner for an invitation link.",
    not_connected:
      "There is already an account with that email. Log in with its password, then connect single sign-on under “Your account”.",
    identity_taken: "That sign-in is already connected to another account here.",
    no_password: "You have no password, so this is your only way to log in.",
  },
} as const;

export const ko: Translated<typeof en> = {
  provider: {
    continue: "{{name}} 계정으로 계속하기",
    title: "통합 로그인",
    hint: "한 번 연결해 두면 {{name}} 계정으로도 로그인할 수 있어요.",
    connect: "{{name}} 계정 연결",
    later: "연결하려면 이 페이지를 떠나야 해요. 먼저 녹음을 일시정지하거나 종료해 주세요.",
    connected: "{{name}} 계정으로 로그인할 수 있어요.",
  },
  disconnect: {
    open: "{{name}} 계정 연결 해제",
    title: "{{name}} 계정 연결을 해제할까요?",
    body: "앞으로는 비밀번호로만 로그인할 수 있어요. 확인을 위해 비밀번호를 입력해 주세요.",
    confirm: "연결 해제",
  },
  error: {
    provider_unavailable: "지금은 로그인 서비스에 연결할 수 없어요. 잠시 후 다시 시도해 주세요.",
    sign_in_failed: "로그인을 마치지 못했어요. 다시 시도해 주세요.",
    sign_in_denied:
      "로그인을 취소했거나, 로그인 서비스에서 이 계정의 접근을 허용하지 않았어요. 취소하지 않았다면 관리자에게 접근 권한을 요청해 주세요.",
    no_email:
      "로그인 서비스에서 이메일 주소를 받지 못했어요. 관리자에게 계정에 이메일 주소를 등록해 달라고 요청해 주세요.",
    provider_mismatch:
      "서버의 통합 로그인 설정이 올바르지 않아요. 관리자에게 알려 주세요. 원인은 서버 로그에서 확인할 수 있어요.",
    not_invited:
      "이 로그인에 연결된 계정이 없어요. 계정이 있다면 비밀번호로 로그인한 뒤 ‘내 계정’에서 통합 로그인을 연결해 주세요. 없다면 워크스페이스 소유자에게 초대 링크를 요청해 주세요.",
    not_connected:
      "이미 가입된 이메일이에요. 비밀번호로 로그인한 뒤 ‘내 계정’에서 통합 로그인을 연결해 주세요.",
    identity_taken: "이미 다른 계정에 연결되어 있어요.",
    no_password: "비밀번호가 없는 계정이라 연결을 해제하면 로그인할 수 없어요.",
  },
};
