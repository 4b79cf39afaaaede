import type { Translated } from "../text/translated.ts";

export const en = {
  calendar: {
    title: "Calendars",
    hint: "Today’s events appear above your meetings, to be recorded with one press. Only you see them.",
    off: "The server’s administrator has turned calendars off.",
    address: "Secret address of a calendar",
    addressHint: "It isn’t shown again once it’s added.",
    reading: "Reading the calendar. A large one can take a minute.",
    add: "Add",
    added: "Calendar added",
    full: "You can have up to {{number}} calendars. Remove one to add another.",
    none: "You have added no calendar.",
    where: "Where do I find the address?",
    providers: {
      google: {
        name: "Google Calendar",
        steps:
          "On a computer, open Settings, pick your calendar, and under “Integrate calendar” copy “Secret address in iCal format”.",
      },
      outlook: {
        name: "Outlook",
        steps:
          "On the web, open Settings, Calendar, Shared calendars. Publish the calendar with “Can view all details”, and copy the ICS link.",
      },
      icloud: {
        name: "iCloud Calendar",
        steps:
          "In the Calendar app, open the calendar’s sharing options, turn on “Public Calendar”, and copy the link.",
      },
    },
    readAt: "Updated {{date}}",
    refresh: "Update now",
    refreshing: "Updating…",
    unreadable: "Events that couldn’t be read: {{number}}",
    kept: "Its earlier events are still shown.",
    remove: "Remove",
    removeTitle: "Remove “{{name}}”?",
    removeBody: "Ieum forgets its address and its events. Your meetings stay.",
    today: "On your calendar today",
    stale: "“{{name}}” couldn’t be updated, so its events are as of {{date}}.",
    manage: "Manage calendars",
    untitled: "Untitled event",
    allDay: "All day",
    private: "Private: only you will see it",
    andOthers: "{{names}} and {{number}} more",
    record: "Record",
    open: "Open meeting",
    all: "Show all {{number}}",
    fewer: "Show fewer",
    audience: "Members of {{audience}} will see what you record, unless the event is private.",
    onlyMe: "Only you will see what you record.",
  },
  error: {
    feed_not_allowed:
      "This server doesn’t read calendars from that address. Check that it’s the calendar’s secret address, or ask the administrator to allow the service.",
    feed_redirected:
      "The address leads somewhere else, such as a login page. Copy the calendar’s secret address again.",
    feed_gone:
      "The calendar service doesn’t share a calendar at that address. It may have been reset, so copy it again.",
    feed_unreachable: "The calendar service can’t be reached just now.",
    feed_too_slow: "The calendar service took too long to answer.",
    feed_too_large: "The calendar is too large: it has over 100 MB, or too many events.",
    feed_not_calendar: "The address gives a web page or another file. Use the iCal or ICS address.",
    feed_cut_off: "The calendar service sent only a part of the calendar.",
    too_many_fetches: "You’ve updated calendars many times in a row. Try again in ten minutes.",
  },
} as const;

export const ko: Translated<typeof en> = {
  calendar: {
    title: "캘린더",
    hint: "오늘 일정을 회의 목록 위에 보여 주고, 한 번만 누르면 녹음을 시작해요. 일정은 나만 볼 수 있어요.",
    off: "서버 관리자가 캘린더 연결을 꺼 두었어요.",
    address: "캘린더의 비공개 주소",
    addressHint: "추가한 주소는 다시 표시하지 않아요.",
    reading: "캘린더를 읽고 있어요. 일정이 많으면 1분쯤 걸려요.",
    add: "추가",
    added: "캘린더를 추가했어요",
    full: "캘린더는 {{number}}개까지 추가할 수 있어요. 새로 추가하려면 하나를 삭제해 주세요.",
    none: "추가한 캘린더가 없어요.",
    where: "주소는 어디에서 찾나요?",
    providers: {
      google: {
        name: "Google 캘린더",
        steps:
          "컴퓨터에서 설정을 열고 내 캘린더를 고른 뒤, ‘캘린더 통합’에서 ‘iCal 형식의 비공개 주소’를 복사하세요.",
      },
      outlook: {
        name: "Outlook 일정",
        steps:
          "웹에서 설정, 일정, 공유 일정을 차례로 여세요. ‘모든 세부 정보를 볼 수 있음’으로 게시한 뒤 ICS 링크를 복사하세요.",
      },
      icloud: {
        name: "iCloud 캘린더",
        steps: "캘린더 앱에서 캘린더의 공유 설정을 열고, ‘공개 캘린더’를 켠 뒤 링크를 복사하세요.",
      },
    },
    readAt: "{{date}} 업데이트",
    refresh: "지금 업데이트",
    refreshing: "업데이트 중…",
    unreadable: "읽지 못한 일정 {{number}}개",
    kept: "이전에 읽은 일정은 계속 보여요.",
    remove: "삭제",
    removeTitle: "‘{{name}}’ 캘린더를 삭제할까요?",
    removeBody: "이음에 저장된 주소와 일정을 지워요. 녹음한 회의는 그대로 남아요.",
    today: "오늘 일정",
    stale: "‘{{name}}’ 캘린더를 업데이트하지 못해 {{date}} 기준 일정을 보여 드려요.",
    manage: "캘린더 관리",
    untitled: "제목 없는 일정",
    allDay: "종일",
    private: "비공개: 나만 보기로 녹음",
    andOthers: "{{names}} 외\u00a0{{number}}명",
    record: "녹음",
    open: "회의 열기",
    all: "{{number}}개 모두 보기",
    fewer: "접기",
    audience: "비공개 일정이 아니면 ‘{{audience}}’ 멤버도 녹음한 회의를 볼 수 있어요.",
    onlyMe: "녹음한 회의는 나만 볼 수 있어요.",
  },
  error: {
    feed_not_allowed:
      "이 서버에서 허용하지 않는 주소예요. 캘린더의 비공개 주소가 맞는지 확인하거나, 관리자에게 이 서비스를 허용해 달라고 요청해 주세요.",
    feed_redirected:
      "로그인 페이지 같은 다른 곳으로 연결되는 주소예요. 캘린더의 비공개 주소를 다시 복사해 주세요.",
    feed_gone: "이 주소로 공유된 캘린더가 없어요. 주소가 바뀌었을 수 있으니 다시 복사해 주세요.",
    feed_unreachable: "지금은 캘린더 서비스에 연결할 수 없어요.",
    feed_too_slow: "캘린더 서비스가 제시간에 응답하지 않았어요.",
    feed_too_large: "캘린더가 100MB를 넘거나 일정이 너무 많아요.",
    feed_not_calendar: "캘린더 파일의 주소가 아니에요. iCal 또는 ICS 주소를 입력해 주세요.",
    feed_cut_off: "캘린더 서비스에서 캘린더를 일부만 받았어요.",
    too_many_fetches: "캘린더를 너무 자주 업데이트했어요. 10분 뒤에 다시 시도해 주세요.",
  },
};
