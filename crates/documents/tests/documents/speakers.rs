use ieum_core::{Millis, Row, RowKind, Timeline, UnrecordedCause};
use ieum_documents::{
    Document, Format, Speaker, Speakers, export, export_with_speakers, read_transcript, rttm,
};
use serde_json::{Value, json};

use crate::{row, speech};

fn timeline() -> Timeline {
    let gap = row(12_000, 14_000, RowKind::Unrecorded { cause: UnrecordedCause::Damaged });
    let rows = vec![speech(0, "Who <can>?"), speech(4000, "I will."), speech(8000, "Good."), gap];
    Timeline { rows, ..Timeline::default() }
}

/// The first rows are said by these people, and the rest by nobody who is known.
fn written(format: Format, language: &str, people: &[usize]) -> Vec<u8> {
    let timeline = timeline();
    let said = timeline.rows.iter().zip(people).map(|(row, &by)| (row.id.clone(), Speaker(by)));
    let document = Document::transcript(&timeline, language.parse().unwrap());
    export_with_speakers(format, &document, &Speakers::new(said.collect()))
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
        let file = String::from_utf8(written(format, language, &[0, 1])).unwrap();
        assert!(file.contains(part), "{file}");
    }
}

#[test]
fn json_lists_the_speakers_and_gives_each_row_of_speech_one_or_null() {
    let file: Value = serde_json::from_slice(&written(Format::Json, "en", &[1, 0])).unwrap();
    let speakers = [0, 1, 2, 3].map(|index| file["rows"][index].get("speaker").cloned());
    let expected = [Some(json!("speaker-2")), Some(json!("speaker-1")), Some(Value::Null), None];
    assert_eq!(speakers, expected);
    let person = |id| json!({"id": id, "name": null, "user_id": null, "speech_ms": 3500});
    assert_eq!(file["speakers"], json!([person("speaker-1"), person("speaker-2")]));
}

#[test]
fn one_speaker_changes_no_format_and_two_change_every_one() {
    for format in [Format::Txt, Format::Md, Format::Srt, Format::Vtt, Format::Json, Format::Docx] {
        let plain = export(format, &Document::transcript(&timeline(), "en".parse().unwrap()));
        assert_eq!(written(format, "en", &[1, 1, 1]), plain, "{format:?}");
        assert_ne!(written(format, "en", &[1, 0, 1]), plain, "{format:?}");
    }
}

#[test]
fn a_file_with_speakers_reads_back_as_the_words_alone() {
    for format in [Format::Srt, Format::Vtt, Format::Json] {
        let read = read_transcript(&written(format, "ko", &[0, 1, 0])).unwrap();
        let texts = Vec::from_iter(read.rows.iter().filter_map(Row::text));
        assert_eq!(texts, ["Who <can>?", "I will.", "Good."], "{format:?}");
    }
}

#[test]
fn rttm_has_ten_fields_whatever_the_recording_is_called() {
    let turns = [(Millis(50)..Millis(61_200), Speaker(0)), (Millis(900)..Millis(1900), Speaker(1))];
    let lines = "SPEAKER 주간_회의_ 1 0.050 61.150 <NA> <NA> speaker-1 <NA> <NA>\n\
                 SPEAKER 주간_회의_ 1 0.900 1.000 <NA> <NA> speaker-2 <NA> <NA>\n";
    assert_eq!(rttm("주간 회의\n", turns), lines);
}
