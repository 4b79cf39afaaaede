use ieum_core::FeedFailure;

use crate::*;

const PLAIN: &str = "UID:plain|SUMMARY:Plain|DTSTART:20260302T100000Z";

#[test]
fn a_feed_reads_the_same_however_it_is_saved() {
    let event = "UID:a|BEGIN:VALARM|SUMMARY:Alarm|END:VALARM|DTSTART:20260302T100000Z|\
        SUMMARY;LANGUAGE=ko:주간 회의\\, 3월\\n기획\\; C:\\\\";
    let clean = feed("X-WR-CALNAME:업무", &[event]);
    let expected = ieum_calendar::read(clean.clone().into(), march()).unwrap();
    assert_eq!([&expected.name, &expected.events[0].title], ["업무", "주간 회의, 3월 기획; C:\\"]);

    // After every other byte, and so inside characters too.
    let folded = |fold: &[u8]| {
        let lines = clean.lines().map(|it| Vec::from_iter(it.as_bytes().chunks(2)).join(fold));
        Vec::from_iter(lines).join(&b"\r\n"[..])
    };
    let lf = clean.replace("\r\n", "\n");
    for bytes in [format!("\u{feff}{clean}").into(), lf.into(), folded(b"\r\n "), folded(b"\n\t")] {
        assert_eq!(ieum_calendar::read(bytes, march()).unwrap(), expected);
    }
}

#[test]
fn one_odd_event_does_not_lose_the_others() {
    let every_minute = Vec::from_iter((0..60).map(|it| it.to_string())).join(",");
    for odd in [
        "SUMMARY:No start",
        "DTSTART:20261399T250000Z",
        "DTSTART;TZID=\"unclosed:한글",
        "DTSTART:19700101T000000Z|RRULE:FREQ=SECONDLY",
        "DTSTART:19700101T000000Z|RRULE:FREQ=MINUTELY;COUNT=4000000000",
        &format!("DTSTART:19700101T000000Z|RRULE:FREQ=DAILY;BYMINUTE={every_minute}"),
        "DTSTART:20260301T000000Z|RRULE:FREQ=FORTNIGHTLY",
    ] {
        let calendar = read("", &[odd, PLAIN]);
        assert_eq!((calendar.events.len(), calendar.unreadable), (1, 1), "{odd}");
    }
    let stray = "DTSTART:20260303T100000Z|X-PLACE;TITLE=\"Main St|Anytown\":geo:1,2|:|END:VTODO";
    let never = "DTSTART:20200101T100000Z|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30";
    let still = "DTSTART:20200101T100000Z|RRULE:FREQ=DAILY;INTERVAL=0";
    assert_eq!(starts("", &[stray, never, still, PLAIN]), ["02 10:00", "03 10:00"]);
    let unended = format!("DTSTART:20260303T100000Z|BEGIN:VEVENT|{PLAIN}");
    assert_eq!(starts("", &[&unended]), ["02 10:00", "03 10:00"]);
}

#[test]
fn what_is_not_a_whole_calendar_is_refused() {
    let read = |text: &str| ieum_calendar::read(text.into(), march()).map(|it| it.events.len());
    assert_eq!(read(&feed("", &[])), Ok(0));
    for text in ["", "<!DOCTYPE html>", "캘린더가 아닙니다, 정말로"] {
        assert_eq!(read(text), Err(FeedFailure::NotCalendar));
    }
    let whole = feed("", &[PLAIN, PLAIN]);
    for length in "BEGIN:VCALENDAR".len()..whole.trim_end().len() {
        assert_eq!(read(&whole[..length]), Err(FeedFailure::CutOff));
    }
}

#[test]
fn a_feed_may_cause_only_so_many_events_and_so_much_work() {
    for (count, rule) in [(100, "DAILY"), (40, "YEARLY;INTERVAL=1000;BYMONTH=2;BYMONTHDAY=30")] {
        let event = |uid| format!("UID:{uid}|DTSTART:20260101T100000Z|RRULE:FREQ={rule}");
        let events = Vec::from_iter((0..count).map(event));
        let text = feed("", &Vec::from_iter(events.iter().map(String::as_str)));
        assert_eq!(ieum_calendar::read(text.into(), march()), Err(FeedFailure::TooLarge));
    }
}
