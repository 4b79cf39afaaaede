use ieum_core::{MinutesItem, Person, Speaker, SpeakerId, UserId};
use ieum_minutes::Members;

const NAMES: [&str; 6] = ["Mina Kim", "Joon Kim", "tom.reed", "박민수", "이서연", "이서연"];

fn user(index: usize) -> UserId {
    format!("{index:032}").parse().unwrap()
}

/// The places in `NAMES` of those whose action it is.
fn owners(action: &MinutesItem, speakers: &[Speaker]) -> Vec<usize> {
    let person = |(index, name): (usize, &str)| Person { user_id: user(index), name: name.into() };
    let members = Members::new(NAMES.into_iter().enumerate().map(person));
    (0..NAMES.len()).filter(|&index| members.owns(user(index), action, speakers)).collect()
}

fn owned_by(owner: &str) -> MinutesItem {
    MinutesItem { owner: Some(owner.into()), ..Default::default() }
}

#[test]
fn a_written_owner_means_the_members_whom_it_names() {
    let cases: [(&str, &[usize]); 13] = [
        ("mina kim", &[0]),
        ("Mina", &[0]),
        ("Kim, Mina", &[0]),
        ("Kim", &[]),
        ("Mina Lee", &[]),
        ("Tom Reed", &[2]),
        ("Tommy", &[]),
        ("민수 님", &[3]),
        ("이서연", &[4, 5]),
        ("Joon Kim, Tom Reed", &[1, 2]),
        ("Mina and the printer", &[0]),
        ("민수와 Tom", &[2, 3]),
        (",", &[]),
    ];
    for (owner, expected) in cases {
        assert_eq!(owners(&owned_by(owner), &[]), expected, "{owner}");
    }
    assert_eq!(owners(&MinutesItem::default(), &[]), [0; 0]);
}

#[test]
fn a_speakers_link_to_a_member_counts_before_any_name() {
    let linked = MinutesItem { owner_id: Some(user(1)), ..owned_by("Mina Kim") };
    assert_eq!(owners(&linked, &[]), [1]);

    let (name, user_id) = (Some("Chair".to_owned()), Some(user(3)));
    let chair = Speaker { name, user_id, ..Speaker::unnamed(SpeakerId(1)) };
    assert_eq!(owners(&owned_by("Chair, Tom"), &[chair]), [2, 3]);

    let guest = MinutesItem { owner_speaker: Some(SpeakerId(2)), ..owned_by("Reed, Anna") };
    assert_eq!(owners(&guest, &[]), [0; 0]);
}
