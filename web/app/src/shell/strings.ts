import type { Translated } from "../text/translated.ts";

export const en = {
  shell: {
    navigation: "Main",
    settings: "Settings",
    account: "Account menu",
    language: "Language",
    theme: "Appearance",
    themes: { system: "Same as device", light: "Light", dark: "Dark" },
    offlineTitle: "Can’t reach the server",
    offlineBody: "Check your connection. This page keeps trying.",
    errorTitle: "This couldn’t be loaded",
    notFoundTitle: "There’s nothing here",
    notFoundBody: "The link may be wrong, or the meeting was deleted or isn’t shared with you.",
    crashTitle: "This page ran into a problem",
    crashBody: "Your audio is not affected, and a recording in progress goes on.",
    update: "A new version of Ieum is ready.",
    reload: "Reload",
  },
} as const;

export const ko: Translated<typeof en> = {
  shell: {
    navigation: "주 메뉴",
    settings: "설정",
    account: "계정 메뉴",
    language: "언어",
    theme: "화면 모드",
    themes: { system: "기기 설정에 맞춤", light: "라이트", dark: "다크" },
    offlineTitle: "서버에 연결할 수 없어요",
    offlineBody: "네트워크를 확인해 주세요. 연결되면 자동으로 불러와요.",
    errorTitle: "불러오지 못했어요",
    notFoundTitle: "페이지를 찾을 수 없어요",
    notFoundBody: "주소가 잘못되었거나, 삭제되었거나, 볼 권한이 없는 회의예요.",
    crashTitle: "화면을 표시하지 못했어요",
    crashBody: "오디오에는 영향이 없고, 진행 중인 녹음도 계속돼요.",
    update: "새 버전이 준비됐어요.",
    reload: "새로고침",
  },
};
