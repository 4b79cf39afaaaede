import type { Translated } from "../text/translated.ts";

export const en = {
  alert: {
    silent: {
      title: "No sound from the microphone",
      body: "Check that it isn’t muted, or choose another one. Recording continues.",
    },
    muted: {
      title: "The microphone is muted",
      body: "The system muted it, perhaps for a call or the lock screen. Earlier audio is safe.",
    },
    lost: {
      title: "The microphone was disconnected",
      body: "Trying to reconnect. Nothing is recorded until it’s back.",
    },
    unsavedTitle: "Audio is not being saved on the server",
    unsavedRecording: "Check your connection. Recording continues on this device.",
    unsavedIdle: "Check your connection. It is kept on this device until it can be uploaded.",
    retry: "Retry now",
    reducedTitle: "Protection is reduced",
    reducedBody:
      "This browser’s storage is blocked or full. Audio still uploads, but keep this page open until it has.",
    sleepTitle: "This computer may go to sleep",
    sleepBody:
      "The system wouldn’t let Ieum keep it awake. Turn off automatic sleep until the meeting ends.",
    limitTitle: "Recording stops in about {{left}}",
    limitBody: "A meeting can be up to {{limit}} long. End this one and start another to go on.",
  },
  overload: {
    title: "This device is dropping sound",
    body: "It is too busy to keep up. Close other apps or tabs. The transcript marks what is missing.",
  },
  stopped: {
    title: "Recording stopped",
    refusedTitle: "Recording didn’t start",
    taken_over: "Another window or device took over this meeting.",
    meeting_ended: "This meeting was ended.",
    length_limit: "This meeting reached the length limit of {{limit}}. Start a new one to go on.",
    login_needed:
      "Your login had expired. Nothing recorded so far is lost. Choose Resume to go on.",
    meeting_in_progress: "You already have another meeting in progress.",
    lease_held: "{{device}} is recording this meeting.",
    refused: "The server refused this recording.",
    gone: "You can no longer open this meeting: it was deleted, or you are no longer in its workspace.",
    page_closed: "The page that was recording was closed or reloaded.",
    slept:
      "This device was asleep or locked for about {{duration}}, and that time was not recorded. Choose Resume to go on.",
    other_tab: "Another tab of this browser is recording.",
    already_recording: "This page is already recording another meeting. Pause that one first.",
    microphone_denied:
      "Ieum isn’t allowed to use the microphone. Allow it in the browser’s site settings, next to the address, then try again.",
    microphone_missing: "No microphone was found. Connect one and try again.",
    microphone_failed: "The microphone couldn’t be started. Another app may be using it.",
  },
  notice: {
    slept: "This device was asleep or locked for about {{duration}}. That time was not recorded.",
    microphone_changed: "The microphone was disconnected. Now recording with {{label}}.",
    sharing_stopped: "The microphone is still recording.",
    still_in_progress:
      "This one is being recorded as usual. You can end the earlier one at any time.",
    close_dropped: "The server didn’t accept the pause. Check the meeting’s state.",
    end_dropped: "The server didn’t accept the request.",
    resumed_since: "Recording went on elsewhere in the meantime.",
  },
  noticeTitle: {
    slept: "Some time wasn’t recorded",
    microphone_changed: "The microphone changed",
    sharing_stopped: "Sound sharing stopped",
    still_in_progress: "An earlier meeting is still open",
    close_dropped: "Not paused on the server",
    end_dropped: "The meeting wasn’t ended",
  },
  uploadHeld: {
    offline: "The server can’t be reached.",
    server_error: "The server is having trouble (error {{status}}).",
    not_ieum:
      "Something other than Ieum is answering (status {{status}}), such as a proxy or a Wi-Fi login page.",
    login_needed: "You need to log in again.",
  },
} as const;

export const ko: Translated<typeof en> = {
  alert: {
    silent: {
      title: "마이크에 소리가 들어오지 않아요",
      body: "음소거 상태인지 확인하거나 다른 마이크를 선택해 주세요. 녹음은 계속돼요.",
    },
    muted: {
      title: "마이크가 음소거됐어요",
      body: "통화나 화면 잠금 때문일 수 있어요. 앞서 녹음한 내용은 안전해요.",
    },
    lost: {
      title: "마이크 연결이 끊겼어요",
      body: "다시 연결하고 있어요. 연결될 때까지는 녹음되지 않아요.",
    },
    unsavedTitle: "오디오가 서버에 저장되지 않고 있어요",
    unsavedRecording: "네트워크를 확인해 주세요. 녹음은 이 기기에서 계속돼요.",
    unsavedIdle: "네트워크를 확인해 주세요. 업로드될 때까지 이 기기에 보관해요.",
    retry: "지금 다시 시도",
    reducedTitle: "오디오 보호가 약해졌어요",
    reducedBody:
      "브라우저 저장 공간이 막혔거나 가득 찼어요. 업로드는 계속되니, 끝날 때까지 이 페이지를 닫지 마세요.",
    sleepTitle: "컴퓨터가 절전 모드로 들어갈 수 있어요",
    sleepBody: "시스템이 절전 방지를 허용하지 않았어요. 회의가 끝날 때까지 자동 절전을 꺼 주세요.",
    limitTitle: "약 {{left}} 뒤에 녹음이 멈춰요",
    limitBody: "회의는 최대 {{limit}}까지 녹음할 수 있어요. 계속하려면 종료하고 새로 시작하세요.",
  },
  overload: {
    title: "소리가 일부 빠지고 있어요",
    body: "기기가 너무 바빠요. 다른 앱이나 탭을 닫아 주세요. 빠진 부분은 대화 기록에 표시돼요.",
  },
  stopped: {
    title: "녹음이 멈췄어요",
    refusedTitle: "녹음을 시작하지 못했어요",
    taken_over: "다른 창이나 기기에서 녹음을 이어받았어요.",
    meeting_ended: "회의가 종료됐어요.",
    length_limit: "최대 녹음 시간({{limit}})에 도달했어요. 계속하려면 새 회의를 시작해 주세요.",
    login_needed:
      "로그인이 만료됐었어요. 녹음한 내용은 그대로 있으니, 계속하려면 ‘이어서 녹음’을 누르세요.",
    meeting_in_progress: "이미 진행 중인 다른 회의가 있어요.",
    lease_held: "{{device}}에서 이 회의를 녹음하고 있어요.",
    refused: "서버가 녹음을 받지 않았어요.",
    gone: "더 이상 열 수 없는 회의예요. 회의가 삭제되었거나, 그 워크스페이스의 멤버가 아니에요.",
    page_closed: "녹음하던 페이지가 닫히거나 새로고침됐어요.",
    slept:
      "기기가 약 {{duration}} 동안 절전 또는 잠금 상태여서 그동안은 녹음되지 않았어요. 계속하려면 ‘이어서 녹음’을 누르세요.",
    other_tab: "이 브라우저의 다른 탭에서 녹음하고 있어요.",
    already_recording: "다른 회의를 녹음하고 있어요. 먼저 그 회의를 일시정지해 주세요.",
    microphone_denied:
      "마이크 권한이 없어요. 주소창 옆 사이트 설정에서 마이크를 허용한 뒤 다시 시도해 주세요.",
    microphone_missing: "마이크를 찾을 수 없어요. 마이크를 연결하고 다시 시도해 주세요.",
    microphone_failed: "마이크를 켜지 못했어요. 다른 앱에서 사용 중인지 확인해 주세요.",
  },
  notice: {
    slept: "기기가 약 {{duration}} 동안 절전 또는 잠금 상태였어요. 그동안은 녹음되지 않았어요.",
    microphone_changed: "마이크 연결이 끊겨 다시 연결했어요. 사용 중인 마이크: {{label}}",
    sharing_stopped: "마이크 녹음은 계속돼요.",
    still_in_progress: "지금 회의는 평소처럼 녹음되고 있어요. 이전 회의는 언제든 종료할 수 있어요.",
    close_dropped: "일시정지가 서버에 반영되지 않았어요. 회의 상태를 확인해 주세요.",
    end_dropped: "서버가 요청을 받지 않았어요.",
    resumed_since: "그사이 다른 곳에서 녹음이 이어졌어요.",
  },
  noticeTitle: {
    slept: "녹음되지 않은 시간이 있어요",
    microphone_changed: "마이크가 바뀌었어요",
    sharing_stopped: "소리 공유가 끝났어요",
    still_in_progress: "이전 회의가 아직 진행 중이에요",
    close_dropped: "일시정지가 반영되지 않았어요",
    end_dropped: "회의를 종료하지 못했어요",
  },
  uploadHeld: {
    offline: "서버에 연결할 수 없어요.",
    server_error: "서버에 문제가 생겼어요(오류 {{status}}).",
    not_ieum: "프록시나 와이파이 로그인 페이지가 서버 대신 응답하고 있어요(상태 {{status}}).",
    login_needed: "다시 로그인해야 해요.",
  },
};
