import type { Translated } from "../text/translated.ts";

export const en = {
  session: {
    tagline: "The meeting recorder that doesn’t lose the meeting.",
    email: "Email",
    password: "Password",
    passwordHint: "At least 8 characters.",
    forgot: "Forgot your password?",
    forgotBody:
      "Ieum sends no email. Ask whoever runs this server to set a new one for you, with the command below. Your meetings stay as they are.",
    logIn: "Log in",
    logInAgain: "Log in again",
    expired: "Your login has expired. Log in to pick up where you left off.",
    audioKept: "Your audio is kept on this device, and uploads once you log in.",
    setupTitle: "Create the first account",
    setupBody: "Your meetings stay on this server.",
    createAccount: "Create account",
    setupLinkTitle: "Almost ready",
    setupLinkBody:
      "This server has no account yet. Open the set-up link that it printed in the terminal when it started.",
    logOut: "Log out",
    logOutTitle: "Log out now?",
    logOutRecording: "Logging out pauses your recording.",
    logOutLoses:
      "This browser can’t store audio, so whatever hasn’t reached the server will be lost.",
    logOutWaiting:
      "Audio that hasn’t reached the server stays on this device, and uploads the next time you log in here.",
  },
  error: {
    bad_credentials: "That email and password don’t match.",
    bad_setup_token: "This link is no longer valid. Use the newest one that the server printed.",
    email_taken: "There is already an account with that email.",
    too_many_attempts: "Too many attempts. Wait up to 15 minutes, then try again.",
  },
} as const;

export const ko: Translated<typeof en> = {
  session: {
    tagline: "끊겨도 이어지는 회의 기록",
    email: "이메일",
    password: "비밀번호",
    passwordHint: "8자 이상 입력해 주세요.",
    forgot: "비밀번호를 잊으셨나요?",
    forgotBody:
      "이음은 메일을 보내지 않아요. 서버 관리자에게 아래 명령으로 새 비밀번호를 설정해 달라고 요청하세요. 회의 기록은 그대로 남아요.",
    logIn: "로그인",
    logInAgain: "다시 로그인",
    expired: "로그인이 만료됐어요. 로그인하면 보던 화면으로 돌아가요.",
    audioKept: "오디오는 이 기기에 보관 중이고, 로그인하면 바로 업로드돼요.",
    setupTitle: "첫 계정 만들기",
    setupBody: "회의 기록은 이 서버에만 저장돼요.",
    createAccount: "계정 만들기",
    setupLinkTitle: "거의 다 됐어요",
    setupLinkBody: "아직 계정이 없어요. 서버를 시작할 때 터미널에 출력된 설정 링크를 열어 주세요.",
    logOut: "로그아웃",
    logOutTitle: "지금 로그아웃할까요?",
    logOutRecording: "로그아웃하면 녹음이 일시정지돼요.",
    logOutLoses: "이 브라우저에 오디오를 저장할 수 없어서, 아직 올리지 못한 오디오는 사라져요.",
    logOutWaiting: "아직 올리지 못한 오디오는 이 기기에 보관했다가 다음에 로그인할 때 업로드해요.",
  },
  error: {
    bad_credentials: "이메일 또는 비밀번호가 맞지 않아요.",
    bad_setup_token: "더 이상 쓸 수 없는 링크예요. 서버가 가장 최근에 출력한 링크를 열어 주세요.",
    email_taken: "이미 가입된 이메일이에요.",
    too_many_attempts: "너무 여러 번 시도했어요. 최대 15분 뒤에 다시 시도해 주세요.",
  },
};
