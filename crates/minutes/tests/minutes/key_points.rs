use ieum_core::{Minutes, Note, RowKind};
use ieum_minutes::excerpts;

use crate::{minutes, note, row, talk, texts};

#[test]
fn no_speech_gives_empty_minutes() {
    assert_eq!(excerpts(&[], &[], &[]), Minutes::default());
    assert_eq!(
        excerpts(&[row(0, 9000, RowKind::untranscribed(true))], &[], &[]),
        Minutes::default()
    );
    assert_eq!(minutes(&["", " \n"]), Minutes::default());
}

#[test]
fn the_least_speech_gives_a_summary() {
    for said in ["Um.", "Hello.", "Can you hear me?", "네.", "Testing."] {
        assert_eq!(texts(&minutes(&[said]).summary), [said]);
    }
}

#[test]
fn chat_repeats_and_what_other_sections_say_are_left_out() {
    let minutes = minutes(&[
        "Good morning everyone, thanks for joining.",
        "The average wait rose to 45 minutes.",
        "Why are the phones so busy?",
        "Most calls are about repeat prescriptions.",
        "Yeah, the average wait rose to 45 minutes.",
        "We decided to hire a receptionist.",
    ]);
    assert_eq!(
        texts(&minutes.summary),
        ["The average wait rose to 45 minutes.", "Most calls are about repeat prescriptions."]
    );
}

#[test]
fn other_languages_get_key_points_with_their_words_intact() {
    let german = ["Er kommt um acht Uhr ins Lager.", "Die Preise steigen um zehn Prozent."];
    assert_eq!(texts(&minutes(&german).summary), german);
    let japanese = ["売上は先月より増えました。", "新しい倉庫は四月に完成します。"];
    assert_eq!(texts(&minutes(&[&japanese.concat()]).summary), japanese);
}

#[test]
fn four_hours_keep_every_topic_and_the_decision_in_the_middle() {
    let topics = ["warehouse", "payroll", "website", "insurance", "canteen", "fleet"];
    let aspects = ["cost", "schedule", "contract", "audit", "staffing", "forecast", "backlog"];
    let said = |n: usize| {
        format!("The {} {} changed by {} percent.", topics[n / 600], aspects[n % 7], n % 11)
    };
    let mut said: Vec<String> = (0..3600).map(said).collect();
    said[1800] = "We decided to close the Lisbon office.".to_owned();

    let minutes = excerpts(&talk(&said), &[], &[]);
    assert_eq!(texts(&minutes.decisions), ["We decided to close the Lisbon office."]);
    assert!(minutes.summary.len() <= 20);
    let topic = |text: &&str| topics.into_iter().find(|topic| text.contains(topic));
    let mut covered: Vec<&str> = texts(&minutes.summary).iter().filter_map(topic).collect();
    covered.dedup();
    assert_eq!(covered, topics);
}

#[test]
fn what_was_said_at_a_bookmark_or_in_a_notes_words_becomes_a_key_point() {
    let mut said: Vec<String> =
        (0..200).map(|n| format!("The warehouse forecast changed by {n} percent.")).collect();
    said[50] = "It seems the lift squeaks on cold days.".to_owned();
    said[150] = "Visitors park on the lawn.".to_owned();
    let rows = talk(&said);
    let picked = |notes: &[Note]| {
        let minutes = excerpts(&rows, &[], notes);
        [50, 150].map(|index| texts(&minutes.summary).contains(&said[index].as_str()))
    };
    assert_eq!(picked(&[]), [false, false]);
    assert_eq!(picked(&[note(203_000, ""), note(625_000, "visitor parking")]), [true, true]);
}

#[test]
fn vague_endings_go() {
    let minutes = minutes(&[
        "The kiosks need a bigger screen or something like that.",
        "Customers asked for longer opening hours, that kind of thing.",
    ]);
    assert_eq!(
        texts(&minutes.summary),
        ["The kiosks need a bigger screen.", "Customers asked for longer opening hours."]
    );
}

#[test]
fn a_long_meeting_does_without_chat_and_broken_words() {
    let mut said = vec!["Okay."; 120];
    said[30..36].copy_from_slice(&[
        "The warehouse roof is leaking above the loading bay.",
        "The warehouse roof repair is dear becau the tiles are rare.",
        "I told you my warehouse roof story at the loading bay.",
        "The warehouse roof and the gutter tiles.",
        "Penguins are remarkable swimmers.",
        "Gutter repairs were late because the scaffold broke.",
    ]);
    assert_eq!(texts(&minutes(&said).summary), [said[30], said[35]]);
}
