use ieum_core::{Millis, PauseCause, RowKind, UnrecordedCause};
use ieum_minutes::excerpts;

use crate::{minutes, row, speech, texts};

#[test]
fn a_sentence_cut_across_rows_is_rejoined_and_cites_them() {
    for rows in [
        ["We decided to move the launch", "to the second of March."],
        ["We decided to move the launch to the.", "second of March."],
        ["We decided to move the launch to the second of", "March."],
        ["we decided to move the launch", "to the second of March"],
    ] {
        let decisions = minutes(&rows).decisions;
        assert_eq!(texts(&decisions), ["We decided to move the launch to the second of March."]);
        assert_eq!(decisions[0].rows.len(), 2);
    }
}

#[test]
fn a_listeners_murmur_is_neither_quoted_nor_cited() {
    let decisions = minutes(&["We decided to move", "Mm-hmm.", "the launch to March."]).decisions;
    assert_eq!(texts(&decisions), ["We decided to move the launch to March."]);
    assert_eq!(decisions[0].rows.len(), 2);
}

#[test]
fn signs_side_by_side_are_not_taken_for_a_stumble() {
    let said = "The licence costs 25 € + tax.";
    assert_eq!(texts(&minutes(&[said]).summary), [said]);
}

#[test]
fn whole_sentences_without_punctuation_stay_apart() {
    let minutes = minutes(&["sales fell in march", "the warehouse flooded twice"]);
    assert_eq!(texts(&minutes.summary), ["Sales fell in march.", "The warehouse flooded twice."]);
}

#[test]
fn nothing_is_joined_across_a_gap_or_a_long_silence() {
    let (before, after) = ("The budget covers rent and", "three new delivery vans.");
    let gaps = [
        RowKind::Unrecorded { cause: UnrecordedCause::Sleep },
        RowKind::untranscribed(true),
        RowKind::Pause { cause: PauseCause::Paused, duration_ms: Millis::seconds(60) },
    ];
    let with_gap =
        gaps.map(|gap| vec![speech(0, before), row(3500, 3500, gap), speech(4000, after)]);
    for rows in with_gap.into_iter().chain([vec![speech(0, before), speech(20_000, after)]]) {
        assert_eq!(
            texts(&excerpts(&rows, &[], &[]).summary),
            ["The budget covers rent.", "Three new delivery vans."]
        );
    }
}

#[test]
fn fillers_and_stumbles_go() {
    for (said, written) in [
        ("Um, so, the the budget is, uh, too small.", "The budget is too small."),
        ("Patients are, you know, waiting an hour, so.", "Patients are waiting an hour."),
        ("I mean, we need a we need a de- designer soon.", "We need a designer soon."),
        ("Okay, th the roof is kind of rotten.", "The roof is rotten."),
    ] {
        assert_eq!(texts(&minutes(&[said]).summary), [written]);
    }
}

#[test]
fn what_only_looks_like_a_filler_or_a_full_stop_stays() {
    for said in [
        "The ER needs 5 mm tubing.",
        "As you know, this kind of roof leaks.",
        "So far the twenty twenty budget holds.",
        "Dr. Lee paid $3.50 at 9 a.m. on Monday.",
        "iPhone sales carried the quarter.",
    ] {
        assert_eq!(texts(&minutes(&[said]).summary), [said]);
    }
}

#[test]
fn a_run_on_is_cut_where_a_clause_begins() {
    let first = "The supplier raised the price of steel twice during the winter without any warning to the purchasing office or to the factory";
    let second = "they lost the only driver who knew the mountain route between the northern depot and the harbour at the end of the valley";
    let minutes = minutes(&[&format!("{first} and {second}.")]);
    assert_eq!(texts(&minutes.summary), [format!("{first}."), format!("T{}.", &second[1..])]);
}

#[test]
fn numbers_and_codes_that_repeat_themselves_are_unchanged() {
    for said in [
        "The safe opens with one one nine nine.",
        "The gate code is five one five one.",
        "The meeting is in room one one.",
        "The extension is four oh oh seven.",
        "The dialling code is oh two oh.",
        "The extension is double oh three.",
        "The router is at ten dot one dot one dot one.",
        "The crate measures 10 by 10 by 10 by 10.",
        "The booking code is A A B B 7.",
        "The spare key is in b two.",
        "금고 번호는 일 일 구 구 입니다.",
        "우편 번호는 공 공 삼 삼 오입니다.",
        "사무실 번호는 이사 이사 팔팔 팔팔 입니다.",
        "출입 번호는 하나 하나 둘 둘 입니다.",
        "예약 코드는 에이 에이 칠입니다.",
    ] {
        assert_eq!(texts(&minutes(&[said]).summary), [said]);
    }
}

#[test]
fn a_stumble_beside_a_number_still_goes() {
    for (said, written) in [
        ("Oh, two of the printers are are broken.", "Two of the printers are broken."),
        ("We have f five printers.", "We have five printers."),
        ("I I ordered the the one printer.", "I ordered the one printer."),
        ("프린터 프린터 두 대가 고장 났습니다.", "프린터 두 대가 고장 났습니다."),
    ] {
        assert_eq!(texts(&minutes(&[said]).summary), [written]);
    }
}
