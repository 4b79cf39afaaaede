/** The words that many features use. */

import type { Translated } from "./translated.ts";

export const en = {
  appName: "Ieum",
  common: {
    cancel: "Cancel",
    close: "Close",
    dismiss: "Dismiss",
    loading: "Loading…",
    tryAgain: "Try again",
    download: "Download",
    untitled: "Untitled meeting",
    allMeetings: "All meetings",
    openMeeting: "Open the meeting",
    details: "Details",
    save: "Save",
    saved: "Saved",
    copy: "Copy",
    copied: "Copied",
    discard: "Discard",
  },
  editConflict: { now: "It now reads: {{text}}", discard: "Discard mine" },
  error: {
    unreachable: "The server can’t be reached. Check your connection and try again.",
    invalid_request: "The server didn’t accept that. Check what you entered.",
    cross_site: "The server refused a request from this address. Open Ieum at its usual address.",
    changed_meanwhile:
      "This was changed elsewhere while you were editing, so yours wasn’t saved. Save again to replace that change.",
    no_clipboard: "The browser didn’t allow copying. It needs HTTPS and your permission.",
    other: "Something went wrong. Please try again.",
  },
} as const;

export const ko: Translated<typeof en> = {
  appName: "이음",
  common: {
    cancel: "취소",
    close: "닫기",
    dismiss: "알림 닫기",
    loading: "불러오는 중…",
    tryAgain: "다시 시도",
    download: "다운로드",
    untitled: "제목 없는 회의",
    allMeetings: "회의 목록",
    openMeeting: "회의 열기",
    details: "자세히",
    save: "저장",
    saved: "저장했어요",
    copy: "복사",
    copied: "복사됨",
    discard: "버리기",
  },
  editConflict: { now: "지금 저장된 내용: {{text}}", discard: "내 수정 버리기" },
  error: {
    unreachable: "서버에 연결할 수 없어요. 네트워크를 확인하고 다시 시도해 주세요.",
    invalid_request: "입력한 내용을 다시 확인해 주세요.",
    cross_site: "이 주소에서 보낸 요청을 서버가 거부했어요. 평소에 쓰는 주소로 접속해 주세요.",
    changed_meanwhile:
      "수정하는 사이 다른 곳에서 내용이 바뀌어 저장하지 않았어요. 다시 저장하면 내 내용으로 덮어써요.",
    no_clipboard: "브라우저가 복사를 허용하지 않았어요. HTTPS 연결과 클립보드 권한이 필요해요.",
    other: "문제가 생겼어요. 다시 시도해 주세요.",
  },
};
