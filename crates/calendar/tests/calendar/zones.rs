use jiff::tz::TimeZone;

use crate::*;

/// Central Europe, as Outlook defines it.
fn defined(name: &str) -> String {
    format!(
        "BEGIN:VTIMEZONE|TZID:{name}|\
        BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+0200|TZOFFSETTO:+0100|\
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=10|END:STANDARD|\
        BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+0100|TZOFFSETTO:+0200|\
        RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=-1SU;BYMONTH=3|END:DAYLIGHT|END:VTIMEZONE"
    )
}

#[test]
fn a_zone_is_found_by_its_name_its_definition_or_its_label() {
    let label = "(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna";
    for (head, name) in [
        (String::new(), "Europe/Berlin"),
        (String::new(), "W. Europe Standard Time"),
        (String::new(), &format!("\"{label}\"")),
        (String::new(), label),
        (defined("Customized Time Zone"), "Customized Time Zone"),
        (defined("tzone://Microsoft/Custom"), "\"tzone://Microsoft/Custom\""),
        (defined("(UTC+01:00) 베를린\\, 로마"), "\"(UTC+01:00) 베를린, 로마\""),
        ("X-WR-TIMEZONE:Europe/Berlin".into(), "Unheard of"),
    ] {
        // The clocks skip 02:30 on the second day.
        let event = format!("DTSTART;TZID={name}:20260328T023000|RRULE:FREQ=DAILY;COUNT=3");
        assert_eq!(starts(&head, &[&event]), ["28 01:30", "29 01:30", "30 00:30"], "{name}");
    }
    for (name, start) in [("(UTC+09:00) 서울", "02 01:00"), ("tzone://Microsoft/Utc", "02 10:00")]
    {
        let event = format!("DTSTART;TZID=\"{name}\":20260302T100000");
        assert_eq!(starts("X-WR-TIMEZONE:Europe/Berlin", &[&event]), [start]);
    }
}

#[test]
fn a_duration_counts_days_by_the_clock_and_hours_as_they_pass() {
    for (duration, end) in [("P1D", "29 10:00"), ("PT24H", "29 11:00"), ("-PT1H", "28 11:00")] {
        let event = format!("DTSTART;TZID=Europe/Berlin:20260328T120000|DURATION:{duration}");
        assert_eq!(written(read("", &[&event]).events[0].end), end);
    }
}

#[test]
fn a_day_is_the_readers_own() {
    let events = [
        "SUMMARY:all day|DTSTART;VALUE=DATE:20260310",
        "SUMMARY:floating|DTSTART:20260310T233000|DTEND:20260311T000000",
        "SUMMARY:over midnight|DTSTART:20260310T143000Z|DTEND:20260310T153000Z",
    ];
    let on = |day: &str, zone| {
        let zone = TimeZone::get(zone).unwrap();
        let found = ieum_calendar::events_on(day.parse().unwrap(), zone, read("", &events).events);
        Vec::from_iter(found.iter().map(|it| format!("{} {}", written(it.start), it.title)))
    };
    assert_eq!(
        on("2026-03-10", "Asia/Seoul"),
        ["09 15:00 all day", "10 14:30 floating", "10 14:30 over midnight"]
    );
    assert_eq!(on("2026-03-11", "Asia/Seoul"), ["10 14:30 over midnight"]);
    assert_eq!(
        on("2026-03-10", "America/Los_Angeles"),
        ["10 07:00 all day", "10 14:30 over midnight", "11 06:30 floating"]
    );
    assert!(on("2026-03-09", "America/Los_Angeles").is_empty());
}
