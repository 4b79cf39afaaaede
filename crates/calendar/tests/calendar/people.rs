use ieum_calendar::name_from_address;

use crate::*;

#[test]
fn invitees_are_the_people_who_may_come() {
    let lines = [
        "DTSTART:20260302T100000Z",
        "ORGANIZER;CN=mina@example.com:mailto:mina@example.com",
        "ATTENDEE;PARTSTAT=ACCEPTED;CN=Mina Cho:MAILTO:Mina@example.com",
        "ATTENDEE;CN=\"Novak, Tomas; Sales: EU\";ROLE=OPT-PARTICIPANT:mailto:t@example.com",
        "ATTENDEE;CN=jane.doe@example.com;X-NUM-GUESTS=0:mailto:jane.doe@example.com",
        "ATTENDEE;CN=김서윤 (sy@example.com):mailto:sy@example.com",
        "ATTENDEE;EMAIL=kai@example.com:/aMTIz/principal/",
        "ATTENDEE;CN=Away;PARTSTAT=DECLINED:mailto:away@example.com",
        "ATTENDEE;CUTYPE=ROOM;CN=Big room:mailto:room@example.com",
        "ATTENDEE;CUTYPE=RESOURCE;CN=Projector:mailto:projector@example.com",
        "ATTENDEE;CN=Team calendar:mailto:abc@group.calendar.google.com",
        "BEGIN:VALARM|ATTENDEE;CN=Reminded:mailto:alarm@example.com|END:VALARM",
    ];
    assert_eq!(
        read("", &[&lines.join("|")]).events[0].invitees,
        [
            "Mina Cho",
            "Novak, Tomas; Sales: EU",
            "김서윤",
            "jane.doe@example.com",
            "kai@example.com"
        ]
    );
}

#[test]
fn an_organiser_who_declined_is_left_out() {
    let event = "DTSTART:20260302T100000Z|ORGANIZER;CN=Mina:mailto:m@example.com|\
        ATTENDEE;PARTSTAT=DECLINED:mailto:m@example.com|ATTENDEE;CN=Kai:mailto:k@example.com";
    assert_eq!(read("", &[event]).events[0].invitees, ["Kai"]);
}

#[test]
fn an_address_gives_a_name_only_where_it_spells_one() {
    let addresses = ["jane.doe+work@example.com", "jdoe@example.com", "kim.92@example.com"];
    assert_eq!(addresses.map(name_from_address), ["Jane Doe", "jdoe", "kim.92"]);
}
