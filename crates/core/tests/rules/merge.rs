use ieum_core::{Conflict, Minutes, MinutesItem, RowId, merge_list, merge_value};

fn action(text: &str, rows: &[u32]) -> MinutesItem {
    let rows = rows.iter().map(|number| RowId(format!("speech-{number}"))).collect();
    MinutesItem { text: text.into(), rows, ..MinutesItem::default() }
}

fn ticked(mut action: MinutesItem) -> MinutesItem {
    action.tick(true);
    action
}

fn minutes<const N: usize>(actions: [MinutesItem; N]) -> Minutes {
    Minutes { actions: actions.into(), ..Minutes::default() }
}

fn boxes(minutes: &Minutes) -> Vec<(&str, bool)> {
    minutes.actions.iter().map(|action| (action.text.as_str(), action.done)).collect()
}

#[test]
fn a_value_takes_the_change_of_whichever_side_made_one() {
    let merged =
        |base, mut current, wanted| merge_value(base, &mut current, wanted).map(|()| current);
    assert_eq!(merged(Some("old"), "old", "mine"), Ok("mine"));
    assert_eq!(merged(Some("old"), "theirs", "old"), Ok("theirs"));
    assert_eq!(merged(Some("old"), "mine", "mine"), Ok("mine"), "a retry");
    assert_eq!(merged(Some("old"), "theirs", "mine"), Err(Conflict));
    assert_eq!(merged(None, "theirs", "mine"), Ok("mine"));
}

#[test]
fn a_list_keeps_what_either_side_added_and_loses_what_either_removed() {
    let mut current = vec!["kept", "I removed", "they added", "both added"];
    let base = vec!["kept", "I removed", "they removed"];
    merge_list(Some(base), &mut current, vec!["both added", "kept", "they removed", "I added"]);
    assert_eq!(current, ["both added", "kept", "I added", "they added"]);
}

#[test]
fn a_tick_made_during_an_edit_follows_its_action_when_that_is_moved_and_reworded() {
    let current = minutes([ticked(action("Send the report", &[1])), action("Call Mina", &[1])]);
    let edit =
        minutes([action("New", &[]), action("Call Mina", &[1]), action("보고서 발송", &[1])]);
    let merged = current.after_edit(edit.clone());
    assert_eq!(boxes(&merged), [("New", false), ("Call Mina", false), ("보고서 발송", true)]);
    assert_eq!(merged.after_edit(edit), merged, "a retry");
}

#[test]
fn an_edit_changes_a_box_only_if_it_has_seen_the_latest_tick() {
    let read = minutes([ticked(action("Send the report", &[1]))]);
    let mut cleared = read.clone();
    cleared.actions[0].done = false;
    assert_eq!(boxes(&read.after_edit(cleared)), [("Send the report", false)]);

    let mut current = read.clone();
    current.actions[0].tick(false);
    assert_eq!(boxes(&current.after_edit(read)), [("Send the report", false)]);
}

#[test]
fn an_action_typed_in_place_of_a_finished_one_is_not_finished() {
    let current = minutes([ticked(action("Send the report to Mina", &[]))]);
    let merged = current.after_edit(minutes([action("Send the report to Joon", &[])]));
    assert_eq!(boxes(&merged), [("Send the report to Joon", false)]);
}

#[test]
fn of_two_actions_with_the_same_words_the_tick_stays_with_its_owner() {
    let of = |owner: &str| MinutesItem { owner: Some(owner.into()), ..action("Review it", &[1]) };
    let current = minutes([of("Mina"), ticked(of("Joon"))]);
    let merged = current.after_rewriting(minutes([of("Joon"), of("Mina")]));
    assert_eq!(merged.actions, [ticked(of("Joon")), of("Mina")]);
}

#[test]
fn restoring_brings_back_the_words_and_not_the_boxes() {
    let first = minutes([action("Send the report", &[1]), ticked(action("Call Mina", &[2]))]);
    let mut current = first.clone();
    current.actions[0].text = "Post it".into();
    let mut current = first.after_edit(current);
    current.actions[0].tick(true);
    current.actions[1].tick(false);
    assert_eq!(
        boxes(&current.after_restoring(first)),
        [("Send the report", true), ("Call Mina", false)]
    );
}

#[test]
fn rewriting_keeps_ticks_and_what_people_wrote_however_often_it_runs() {
    let first = minutes([
        ticked(action("보고서를 금요일까지 보낸다", &[1])),
        ticked(action("Book the room", &[2])),
        action("Order lunch", &[3]),
        action("Call the bank", &[4]),
    ]);
    let mut edit = first.clone();
    edit.actions[3].owner = Some("Mina".into());
    edit.actions.push(action("Ask legal", &[5]));
    let written = minutes([
        action("Call the bank.", &[4]),
        action("Print the agenda", &[2]),
        action("보고서를 금요일까지 보내기", &[1]),
    ]);

    let merged = first.after_edit(edit).after_rewriting(written.clone());
    assert_eq!(
        boxes(&merged),
        [
            ("Call the bank", false),
            ("Print the agenda", false),
            ("보고서를 금요일까지 보내기", true),
            ("Book the room", true),
            ("Ask legal", false),
        ]
    );
    assert_eq!(merged.actions[0].owner.as_deref(), Some("Mina"));
    assert_eq!(merged.after_rewriting(written), merged);
}

#[test]
fn rewriting_keeps_ticks_and_typed_actions_that_were_stored_without_counts_or_marks() {
    let done = MinutesItem { done: true, ..action("Send the report", &[1]) };
    let merged = minutes([done, action("Ask legal", &[])])
        .after_rewriting(minutes([action("Send the report", &[1])]));
    assert_eq!(boxes(&merged), [("Send the report", true), ("Ask legal", false)]);
}

#[test]
fn a_decision_stays_superseded_until_an_edit_takes_the_mark_off() {
    let decided = |text, superseded| Minutes {
        decisions: vec![MinutesItem { superseded, ..action(text, &[1]) }],
        ..minutes([ticked(action("Send the report", &[2]))])
    };
    let (marked, cleared) = (decided("Ship on Friday", true), decided("Ship on Friday", false));
    let reworded = decided("Ship this Friday", true);
    assert_eq!(marked.after_edit(reworded.clone()), reworded);
    assert_eq!(marked.after_edit(cleared.clone()), cleared);
    assert_eq!(cleared.after_restoring(marked.clone()), marked);
    assert_eq!(cleared.after_rewriting(marked.clone()), marked);
}
