use ieum_core::{
    Attendee, Millis, Minutes, MinutesSource, RowKind, Speaker, SpeakerId, Timeline,
    UnrecordedCause,
};
use ieum_documents::{Document, Format, export, rttm};
use serde_json::{Value, json};

use crate::{read, row, said, speech};

/// The first rows are said by these people, and the rest by nobody who is known. The third person has
/// a name.
fn timeline(people: &[u16]) -> Timeline {
    let gap = row(12_000, 14_000, RowKind::Unrecorded { cause: UnrecordedCause::Damaged });
    let mut rows =
        vec![speech(0, "Who <can>?"), speech(4000, "I will."), speech(8000, "Good."), gap];
    for (row, &by) in rows.iter_mut().zip(people) {
        let text = row.text().unwrap().into();
        row.kind = RowKind::Speech { text, speaker: Some(SpeakerId(by)) };
    }
    let named = Speaker { name: Some("<b>김 *민지*".into()), ..Speaker::unnamed(SpeakerId(3)) };
    let all = [1, 2].map(|id| Speaker::unnamed(SpeakerId(id))).into_iter();
    let speakers = Attendee::list(all.chain(people.contains(&3).then_some(named)), &rows);
    Timeline { rows, speakers, ..Timeline::default() }
}

fn written(format: Format, language: &str, people: &[u16]) -> Vec<u8> {
    export(format, &Document::transcript(&timeline(people), language.parse().unwrap()))
}

#[test]
fn text_and_subtitles_name_each_row_that_has_a_speaker() {
    for (format, language, part) in [
        (Format::Txt, "en", "Speaker 1: Who <can>?\nSpeaker 2: I will.\nGood.\n[00:00:12 Missing"),
        (Format::Txt, "ko", "화자 1: Who <can>?\n화자 2: I will.\nGood.\n"),
        (Format::Md, "en", "**00:00:04** Speaker 2: I will.\n\n**00:00:08** Good.\n"),
        (Format::Srt, "en", "00:00:07,500\nSpeaker 2: I will.\n\n"),
        (Format::Vtt, "en", "00:00:03.500\n<v Speaker 1>Who &lt;can&gt;?\n\n"),
    ] {
        let file = String::from_utf8(written(format, language, &[1, 2])).unwrap();
        assert!(file.contains(part), "{file}");
    }
}

#[test]
fn a_name_stays_text_in_every_format() {
    for (format, part) in [
        (Format::Txt, "\n<b>김 *민지*: I will.\n"),
        (Format::Md, r" \<b\>김 \*민지\*: I will."),
        (Format::Srt, "\n<\u{2060}b>김 *민지*: I will.\n"),
        (Format::Vtt, "\n<v &lt;b&gt;김 *민지*>I will.\n"),
        (
            Format::Rttm,
            "SPEAKER meeting 1 4.000 3.500 <NA> <NA> speaker-3_<b>김_*민지* <NA> <NA>\n",
        ),
    ] {
        let file = String::from_utf8(written(format, "en", &[1, 3])).unwrap();
        assert!(file.contains(part), "{file}");
    }
}

#[test]
fn attendees_head_the_minutes_unless_there_is_only_one_with_no_name() {
    let second_line = |people: &[u16]| {
        let (timeline, minutes) = (timeline(people), Minutes::default());
        let document = Document {
            minutes: Some((&minutes, MinutesSource::Excerpts)),
            ..Document::transcript(&timeline, "ko".parse().unwrap())
        };
        let file = String::from_utf8(export(Format::Txt, &document)).unwrap();
        file.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(second_line(&[3, 1]), "참석자: 화자 1, <b>김 *민지*");
    assert_eq!(second_line(&[3]), "참석자: <b>김 *민지*");
    assert_eq!(second_line(&[1]), "회의록에 내용이 없습니다.");
}

#[test]
fn json_lists_the_speakers_and_gives_each_row_of_speech_one_or_null() {
    let file: Value = serde_json::from_slice(&written(Format::Json, "en", &[2, 1])).unwrap();
    let speakers = [0, 1, 2, 3].map(|index| file["rows"][index].get("speaker").cloned());
    let expected = [Some(json!("speaker-2")), Some(json!("speaker-1")), Some(Value::Null), None];
    assert_eq!(speakers, expected);
    let person = |id| json!({"id": id, "name": null, "user_id": null, "speech_ms": 3500});
    assert_eq!(file["speakers"], json!([person("speaker-1"), person("speaker-2")]));
}

#[test]
fn one_speaker_changes_no_text_and_two_change_every_one() {
    for format in [Format::Txt, Format::Md, Format::Srt, Format::Vtt, Format::Docx] {
        let plain = written(format, "en", &[]);
        assert_eq!(written(format, "en", &[2, 2, 2]), plain, "{format:?}");
        assert_ne!(written(format, "en", &[2, 1, 2]), plain, "{format:?}");
    }
}

#[test]
fn a_file_reads_back_with_its_speakers() {
    for format in [Format::Srt, Format::Vtt, Format::Json] {
        for language in ["ko", "en"] {
            let file = written(format, language, &[2, 3]);
            let wanted = ["#2 | Who <can>?", "<b>김 *민지* | I will.", "? | Good.", "? | (gap)"];
            assert_eq!(said(file), wanted, "{format:?}");
        }
    }
}

#[test]
fn json_keeps_namesakes_apart_and_links_nobody_to_a_member() {
    let mut timeline = timeline(&[2, 1]);
    let silent = Attendee { speaker: Speaker::unnamed(SpeakerId(7)), speech_ms: Millis::ZERO };
    timeline.speakers.push(silent);
    timeline.speakers.iter_mut().for_each(|it| it.speaker.name = Some("Ana".into()));
    let mut file = json!(timeline);
    file["speakers"][0]["user_id"] = json!("00000000-0000-4000-8000-000000000001");
    assert_eq!(read(file.to_string()), timeline);
}

#[test]
fn json_is_read_whatever_another_program_calls_its_speakers() {
    let row = |speaker: Value| json!({"id": "1", "kind": "speech", "start_ms": 0, "end_ms": 9, "text": "Hi.", "speaker": speaker});
    let rows = [json!("Ana"), json!(4), json!("b"), json!({})].map(row);
    let file = json!({ "rows": rows, "speakers": ["Ana", {"id": "b", "name": "Raj"}], "date": [] });
    assert_eq!(said(file.to_string()), ["Ana | Hi.", "#4 | Hi.", "Raj | Hi.", "? | Hi."]);
}

#[test]
fn rttm_has_ten_fields_whatever_the_recording_is_called() {
    let turn = |from, to, id| (Millis(from)..Millis(to), Speaker::unnamed(SpeakerId(id)));
    let lines = "SPEAKER 주간_회의_ 1 0.050 61.150 <NA> <NA> speaker-1 <NA> <NA>\n\
                 SPEAKER 주간_회의_ 1 0.900 1.000 <NA> <NA> speaker-2 <NA> <NA>\n";
    assert_eq!(rttm("주간 회의\n", [turn(50, 61_200, 1), turn(900, 1900, 2)]), lines);
}
