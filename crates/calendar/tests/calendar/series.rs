use crate::*;

const WEEKLY: &str = "UID:a|SUMMARY:Sync|DTSTART;TZID=America/New_York:20260105T090000|\
    DTEND;TZID=America/New_York:20260105T093000|RRULE:FREQ=WEEKLY";
const MONDAYS: [&str; 5] = ["02 14:00", "09 13:00", "16 13:00", "23 13:00", "30 13:00"];

#[test]
fn a_series_keeps_its_local_time_when_the_clocks_change() {
    assert_eq!(starts("", &[WEEKLY]), MONDAYS);
}

#[test]
fn a_series_ends_however_its_end_is_written() {
    for (end, count) in [
        ("COUNT=10", 2),
        ("UNTIL=20260316T130000Z", 3),
        ("UNTIL=20260316T125959Z", 2),
        ("UNTIL=20260316T090000", 3),
        ("UNTIL=20260316", 3),
        ("UNTIL=99991231T235959Z;", 5),
        ("UNTIL=20250101", 0),
    ] {
        assert_eq!(starts("", &[&format!("{WEEKLY};{end}")]), MONDAYS[..count], "{end}");
    }
}

#[test]
fn an_all_day_series_ends_on_the_day_that_an_end_in_utc_stands_for() {
    // 3 March: its start in Seoul and New York, and its end in UTC, Seoul and New York.
    for end in ["0302T150000", "0303T050000", "0303T235959", "0303T145959", "0304T045959"] {
        let event = format!("DTSTART;VALUE=DATE:20260302|RRULE:FREQ=DAILY;UNTIL=2026{end}Z");
        assert_eq!(starts("", &[&event]), ["02 00:00", "03 00:00"], "{end}");
    }
}

#[test]
fn the_rules_that_calendars_offer_are_followed() {
    for (first, rule, days) in [
        ("20250131", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", &["31"][..]),
        ("20250114", "MONTHLY;BYDAY=2TU", &["10"]),
        ("20260217", "WEEKLY;INTERVAL=2;BYDAY=TU,TH;WKST=SU", &["03", "05", "17", "19", "31"]),
        ("16040312", "YEARLY", &["12"]),
        ("20260302", "DAILY;COUNT=2|RRULE:FREQ=WEEKLY;COUNT=2", &["02", "03", "09"]),
    ] {
        let found = starts("", &[&format!("DTSTART:{first}T100000Z|RRULE:FREQ={rule}")]);
        assert_eq!(Vec::from_iter(found.iter().map(|it| &it[..2])), days, "{rule}");
    }
}

#[test]
fn dates_are_taken_out_and_added_in_any_zone() {
    let dates = "EXDATE;TZID=America/New_York:20260302T090000,20260309T090000|\
        EXDATE:20260316T130000Z|EXDATE;VALUE=DATE:20260323|\
        RDATE;TZID=Asia/Seoul:20260305T180000|RDATE;VALUE=PERIOD:20260306T080000Z/PT2H|\
        RDATE:20260330T130000Z";
    let events = read("", &[&format!("{WEEKLY}|{dates}")]).events;
    assert_eq!(
        Vec::from_iter(events.iter().map(|it| [it.start, it.end].map(written).join(" to "))),
        ["05 09:00 to 05 09:30", "06 08:00 to 06 10:00", "30 13:00 to 30 13:30"]
    );
}

#[test]
fn occurrences_are_moved_in_and_out_and_cancelled() {
    let changes = [
        "UID:a|RECURRENCE-ID:20260223T140000Z|DTSTART:20260303T100000Z",
        "UID:a|RECURRENCE-ID;TZID=America/New_York:20260302T090000|DTSTART:20260402T100000Z",
        "UID:a|RECURRENCE-ID;TZID=Asia/Seoul:20260309T220000|DTSTART:20260310T100000Z|SEQUENCE:2",
        "UID:a|RECURRENCE-ID:20260309T130000Z|DTSTART:20260311T100000Z|SEQUENCE:1",
        WEEKLY,
        "UID:a|RECURRENCE-ID:20260316T130000Z|STATUS:CANCELLED",
    ];
    assert_eq!(starts("", &changes), ["03 10:00", "10 10:00", "23 13:00", "30 13:00"]);
    let cancelled = format!("{WEEKLY}|STATUS:CANCELLED");
    assert!(starts("", &[&cancelled, changes[0]]).is_empty());
}

#[test]
fn a_moved_occurrence_keeps_its_id_and_what_it_does_not_say_itself() {
    let series = format!("{WEEKLY}|CLASS:CONFIDENTIAL|ATTENDEE;CN=Mina:mailto:m@example.com");
    let moved = "UID:a|RECURRENCE-ID:20260302T140000Z|DTSTART:20260303T100000Z";
    let [before, after, alone] =
        [&[series.as_str()][..], &[&series, moved], &[moved]].map(|it| read("", it).events);
    assert_eq!([after[0].id, alone[0].id], [before[0].id; 2]);
    assert_ne!(before[0].id, before[1].id);
    assert_eq!((after[0].title.as_str(), after[0].private), ("Sync", true));
    assert_eq!(after[0].invitees, ["Mina"]);
}

#[test]
fn outlook_names_an_all_day_occurrence_by_its_local_midnight() {
    let series =
        "UID:a|DTSTART;VALUE=DATE:20260302|RRULE:FREQ=WEEKLY;COUNT=3|EXDATE:20260315T150000Z";
    let moved =
        "UID:a|RECURRENCE-ID;TZID=Korea Standard Time:20260309T000000|DTSTART;VALUE=DATE:20260310";
    assert_eq!(starts("", &[series, moved]), ["02 00:00", "10 00:00"]);
}

#[test]
fn a_change_can_hold_for_all_later_occurrences() {
    let later = "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20260302T140000Z|\
        DTSTART;TZID=America/New_York:20260303T110000";
    assert_eq!(
        starts("", &[WEEKLY, later]),
        ["03 16:00", "10 15:00", "17 15:00", "24 15:00", "31 15:00"]
    );
}
