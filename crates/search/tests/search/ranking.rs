//! By words alone.

use std::{collections::HashMap, sync::Arc};

use ieum_core::{Millis, Minutes, MinutesItem};
use ieum_search::{Filter, Index, Intent, Question, Shortlist, passages};

use crate::timeline;

const MEETINGS: [&str; 8] = [
    "The price of the annual plan goes up to ninety euros.",
    "We are shipping the batteries in March, and the plan stays.",
    "What did we say about it? Well, we did decide that.",
    "결제 기능 출시는 3월 14일로 합시다.",
    "외국인 체류 기간을 확인해야 합니다.",
    "비자발급은 다음 달에 됩니다. 값은 그대로예요.",
    "언제 정했지? 뭐라고 했지?",
    "A slider would be better than the turbo button.",
];

/// The meetings that are found, best first.
fn found(question: &str) -> Vec<usize> {
    let index = |text| Index::of(&passages("", &timeline(&[text]), &[], None), &HashMap::new());
    let indexes = MEETINGS.map(|text| Arc::new(index(text))).into();
    let shortlist = Shortlist::of(indexes, &Question::parse(question), None, &Filter::default());
    shortlist.rank(None, |_, _| None).iter().map(|pick| pick.meeting).collect()
}

#[test]
fn inflection_and_the_words_that_only_ask_are_not_in_the_way() {
    assert_eq!(found("What did we decide about the prices?"), [0]);
    assert_eq!(found("When does the battery ship?"), [1]);
    assert_eq!(found("90 euro"), [0]);
    assert_eq!(found("annual plans")[0], 0);
    assert_eq!(found("결제 출시일 언제로 정했지?"), [3]);
    assert_eq!(found("값을 뭐라고 했지?"), [5]);
}

#[test]
fn korean_spacing_does_not_matter() {
    for (question, meeting) in
        [("체류기간", 4), ("체류기간은?", 4), ("비자 발급", 5), ("비 자발급", 5)]
    {
        assert_eq!(found(question), [meeting], "{question}");
    }
}

#[test]
fn a_loanword_is_found_in_the_other_script() {
    assert_eq!(found("슬라이더는?"), [7]);
    assert_eq!(found("터보"), [7]);
}

#[test]
fn an_unrelated_question_finds_nothing() {
    for question in [
        "qwzx vbnm",
        "?!",
        "what did we",
        "김치찌개 끓이는 법",
        "plan a wedding in Lisbon, Portugal",
    ] {
        assert_eq!(found(question), [0; 0], "{question}");
    }
}

#[test]
fn a_question_with_no_subject_asks_for_a_list() {
    let last = |minutes: i64| Intent::Latest(Some(Millis::seconds(60 * minutes)));
    for (question, intent) in [
        ("What did I miss?", Intent::Latest(None)),
        ("catch me up on the last 5 minutes", last(5)),
        ("What happened in the past twenty minutes?", last(20)),
        ("Summarize the last hour", last(60)),
        ("지난 10분 동안 무슨 얘기 했어?", last(10)),
        ("뭐 놓쳤지?", Intent::Latest(None)),
        ("내가 놓친 내용 알려줘", Intent::Latest(None)),
        ("Summarize this meeting", Intent::Overview),
        ("What did we discuss?", Intent::Overview),
        ("What happened?", Intent::Overview),
        ("요약해줘", Intent::Overview),
        ("이 회의 내용을 정리해 주세요", Intent::Overview),
        ("무슨 얘기 했어?", Intent::Overview),
        ("지난 분기 요약해줘", Intent::Subject),
        ("정리해고 얘기 했어?", Intent::Subject),
        ("회의 시간 언제로 정했지?", Intent::Subject),
        ("What did Tom talk about?", Intent::Subject),
        ("결정된 사항이 뭐였나요?", Intent::Decisions),
        ("WHAT DID WE DECIDE?", Intent::Decisions),
        ("What are my action items?", Intent::OwnActions),
        ("제 할 일 알려줘", Intent::OwnActions),
        ("Show me the action items", Intent::Actions),
        ("What did we decide?", Intent::Decisions),
        ("뭐 하기로 했지?", Intent::Decisions),
        ("What are the action items?", Intent::Actions),
        ("할 일이 뭐였지?", Intent::Actions),
        ("Why did we miss the deadline?", Intent::Subject),
        ("What is the mission?", Intent::Subject),
        ("summary", Intent::Subject),
    ] {
        assert_eq!(Question::parse(question).intent(), intent, "{question}");
    }
}

#[test]
fn the_words_that_matched_are_marked() {
    let parts = Question::parse("Who ships 체류기간?").highlight("Who is shipping? 체류 기간은");
    let marked = Vec::from_iter(parts.iter().filter(|part| part.hit).map(|part| &*part.text));
    assert_eq!(marked, ["shipping", "체류 기간"]);
}

#[test]
fn a_subject_that_looks_like_a_word_that_only_asks_is_still_looked_for() {
    for (question, text, marked) in [
        ("하자보수 어떻게 하기로 했지?", "하자보수 건입니다", "하자보수"),
        ("내용증명 뭐로 정했지?", "내용증명을 보냅니다", "내용증명"),
        ("결정권자가 누구야?", "결정권자는 팀장", "결정권자"),
        ("정해인이 뭐라고 했지?", "정해인 님", "정해인"),
        ("What did we decide about IT?", "It goes to IT.", "IT"),
        ("What did we decide about the US?", "Let us sell in the US.", "US"),
    ] {
        let parts = Question::parse(question).highlight(text);
        let hits = parts.iter().filter(|part| part.hit).map(|part| &*part.text);
        assert_eq!(Vec::from_iter(hits), [marked], "{question}");
    }
}

#[test]
fn a_doubted_decision_is_not_favoured() {
    let best = |unverified: [bool; 2]| {
        let text = String::from("The logo is blue.");
        let decision =
            |unverified| MinutesItem { text: text.clone(), unverified, ..MinutesItem::default() };
        let minutes = Minutes { decisions: unverified.map(decision).into(), ..Minutes::default() };
        let all = passages("", &timeline(&[""]), &[], Some(&minutes));
        let stored = Index::of(&all, &HashMap::new()).to_bytes();
        let indexes = vec![Arc::new(Index::from_bytes(&stored).unwrap())];
        let question = Question::parse("What did we decide about the logo?");
        let shortlist = Shortlist::of(indexes, &question, None, &Filter::default());
        shortlist.rank(None, |_, _| None)[0].passages[0].0
    };
    assert_eq!([best([true, false]), best([false, true])], [1, 0]);
}
