//! Subtitles that can be read in time, and read back.

use ieum_core::{Attendee, Language, Millis, Row, RowKind, Speaker, SpeakerId, Timeline};
use ieum_documents::{Document, Format, export};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use unicode_width::UnicodeWidthStr;

use crate::{read, row};

const ENGLISH: &str = "We agreed that the Lisbon office opens on the twelfth of May, provided that \
                       the landlord signs before Easter, and Priya will order the desks and chairs \
                       from the usual supplier by Friday.";
const KOREAN: &str = "리스본 사무소는 임대인이 부활절 전에 서명한다는 조건으로 5월 12일에 열기로 했고, \
                      책상과 의자는 제가 늘 거래하던 업체에 금요일까지 주문하겠습니다.";

/// Two people take turns, a second apart. The first has `name`.
fn meeting(name: &str, turns: &[(impl AsRef<str>, i64)]) -> Timeline {
    let mut rows: Vec<Row> = Vec::new();
    for ((text, length_ms), by) in turns.iter().zip([1, 2].into_iter().cycle()) {
        let start_ms = rows.last().map_or(0, |row| row.end_ms.0 + 1000);
        let kind = RowKind::Speech { text: text.as_ref().into(), speaker: Some(SpeakerId(by)) };
        rows.push(row(start_ms, start_ms + length_ms, kind));
    }
    let named = Speaker { name: Some(name.into()), ..Speaker::unnamed(SpeakerId(1)) };
    let speakers = Attendee::list([named, Speaker::unnamed(SpeakerId(2))], &rows);
    Timeline { rows, speakers, ..Timeline::default() }
}

/// Fails if a cue is past a limit.
fn subtitles(format: Format, timeline: &Timeline) -> String {
    let file = export(format, &Document::transcript(timeline, Language::ENGLISH));
    let file = String::from_utf8(file).unwrap();
    let ms = |time: &str| -> i64 {
        let fields = time.split([':', ',', '.']).map(|it| it.parse::<i64>().unwrap());
        fields.zip([3_600_000, 60_000, 1000, 1]).map(|(count, unit)| count * unit).sum()
    };
    for cue in file.split("\n\n").filter(|cue| cue.contains("-->")) {
        let mut lines = cue.lines().skip_while(|line| !line.contains("-->"));
        let (start, end) = lines.next().unwrap().split_once(" --> ").unwrap();
        assert!((1..=7000).contains(&(ms(end) - ms(start))), "{cue}");
        let widths = Vec::from_iter(lines.map(|line| line.rsplit('>').next().unwrap().width()));
        assert!(widths.len() <= 2 && widths.iter().all(|it| (1..=42).contains(it)), "{cue}");
    }
    file
}

fn shape(timeline: &Timeline) -> Vec<(i64, i64, RowKind)> {
    timeline.rows.iter().map(|row| (row.start_ms.0, row.end_ms.0, row.kind.clone())).collect()
}

#[test]
fn a_long_sentence_is_cut_at_its_commas_into_even_lines() {
    let file = subtitles(Format::Vtt, &meeting("Ana", &[(ENGLISH, 11_000)]));
    let lines = Vec::from_iter(file.lines().skip(2).filter(|line| !line.contains("-->")));
    assert_eq!(
        lines.join("\n"),
        "We agreed that the Lisbon office\nopens on the twelfth of May,\n\n\
         provided that the landlord\nsigns before Easter,\n\n\
         and Priya will order the desks and\nchairs from the usual supplier by Friday.\n"
    );
}

#[test]
fn long_rows_read_back_as_they_were() {
    let japanese = "来週の金曜日までに見積もりを送ります".repeat(4) + "。";
    let turns =
        [(ENGLISH, 15_000), (KOREAN, 16_000), ("Yes, on Friday then.", 12_000), (&japanese, 9000)];
    for turns in [&turns[..], &turns[..1], &turns[1..2]] {
        let mut timeline = meeting("Ana Roy", turns);
        if let [only] = &mut timeline.rows[..] {
            only.kind = RowKind::speech(turns[0].0);
        }
        for format in [Format::Srt, Format::Vtt] {
            assert_eq!(shape(&read(subtitles(format, &timeline))), shape(&timeline));
        }
    }
}

#[test]
fn rows_that_overlap_have_their_cues_in_order_and_read_back() {
    let mut timeline = meeting("Ana Roy", &[(ENGLISH, 15_000), (KOREAN, 16_000)]);
    timeline.rows[1].start_ms = Millis(1000);
    for format in [Format::Srt, Format::Vtt] {
        let file = subtitles(format, &timeline);
        assert!(file.lines().filter(|line| line.contains("-->")).is_sorted(), "{file}");
        assert_eq!(shape(&read(file)), shape(&timeline));
    }
}

#[test]
fn a_long_name_a_slow_word_and_every_gap_keep_to_the_limits() {
    let mut timeline = meeting(&"김민아 ".repeat(25), &[(KOREAN, 9000), ("Hmm.", 30_000)]);
    timeline.rows.push(row(50_000, 50_000 + 45_296_000, RowKind::unclear(None, None)));
    for format in [Format::Srt, Format::Vtt] {
        let read = read(subtitles(format, &timeline));
        assert_eq!(read.rows[0].text(), Some(KOREAN));
        assert_eq!(shape(&read)[2], shape(&timeline)[2]);
    }
}

fn sentence() -> impl Strategy<Value = (String, i64)> {
    let words = vec![
        "a",
        "42",
        "42",
        "Friday",
        "NOTE",
        "well,",
        "10:30",
        "Note:",
        "(laughs)",
        "네",
        "배포하기로",
        "internationalisation",
    ];
    (prop::collection::vec(select(words), 1..24), 200..350_i64).prop_map(|(words, pace_ms)| {
        let text = words.join(" ") + ".";
        let length_ms = text.width() as i64 * pace_ms / 2;
        (text, length_ms)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_sentences_read_back_with_their_speakers(turns in prop::collection::vec(sentence(), 2..5)) {
        let timeline = meeting("Ana Roy", &turns);
        for format in [Format::Srt, Format::Vtt] {
            let read = read(subtitles(format, &timeline));
            prop_assert_eq!(shape(&read), shape(&timeline));
            prop_assert_eq!(&read.speakers, &timeline.speakers);
        }
    }
}
