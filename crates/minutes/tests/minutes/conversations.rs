//! What it changes to know who spoke.

use ieum_core::{Millis, Minutes};
use ieum_minutes::excerpts;

use crate::{conversation, texts};

fn minutes(said: &str) -> Minutes {
    excerpts(&conversation(said), &[], &[])
}

#[test]
fn a_sentence_is_joined_only_within_one_speakers_words() {
    let joined = minutes("1 We decided to move the launch | 2 Mm-hmm. | 1 to March.");
    assert_eq!(texts(&joined.decisions), ["We decided to move the launch to March."]);
    let parted = minutes("1 We decided to move the launch | 2 to March, I hope.");
    assert_eq!(texts(&parted.decisions), ["We decided to move the launch."]);
    let parted = minutes("1 안내문은 제가 | 2 내일까지 명단 보낼게요.");
    assert_eq!(texts(&parted.actions), ["내일까지 명단 보낼게요."]);
}

#[test]
fn a_proposal_has_to_be_accepted_by_another() {
    for (proposal, answer) in [
        ("We should hire a receptionist.", "Sounds good."),
        ("Why don't we send text reminders?", "Good idea."),
        ("캐시는 Redis를 쓰는 게 어때요?", "좋아요."),
        ("캐시는 Redis를 쓰는 게 어때요?", "그렇게 하죠."),
    ] {
        let count = |by| minutes(&format!("1 {proposal} | {by} {answer}")).decisions.len();
        assert_eq!((count(1), count(2)), (0, 1), "{proposal} {answer}");
    }
}

#[test]
fn an_answer_that_began_before_the_proposal_was_made_accepts_nothing() {
    let mut rows = conversation("1 The desk is busy. We should hire a receptionist. | 2 Agreed.");
    rows[0].end_ms = Millis(12_000);
    assert!(excerpts(&rows, &[], &[]).decisions.is_empty());
}

#[test]
fn what_is_turned_down_or_said_in_jest_is_not_listed() {
    for said in [
        "1 Let's drop the newsletter. | 2 No, readers love it.",
        "1 소식지는 폐지하죠. | 2 아니요, 독자가 많아요.",
        "1 We'll sell the building. Just kidding.",
        "1 사무실은 제주도로 가죠. 농담이에요.",
        "1 점심은 냉면으로 하죠. | 2 좋아요.",
        "1 I'm going to order a pizza, I'm starving.",
    ] {
        let minutes = minutes(said);
        assert!(minutes.decisions.is_empty() && minutes.actions.is_empty(), "{said}");
    }
}

#[test]
fn fragments_jokes_and_small_talk_are_no_key_points() {
    let minutes = minutes(
        "1 My dog chewed the garden hose twice. | 2 The average wait rose to 45 minutes.
         | 3 The phone queue and the repeat prescriptions and the | 1 Most calls are about test results.
         | 2 The switchboard belongs in a museum of antiques. | 3 Ha, true. | 1 주말에 등산 갔다가 무릎을 다쳤어요.
         | 2 예약 시스템이 접수 창구랑 | 3 We should buy a bigger switchboard.",
    );
    assert_eq!(
        texts(&minutes.summary),
        ["The average wait rose to 45 minutes.", "Most calls are about test results."]
    );
}
