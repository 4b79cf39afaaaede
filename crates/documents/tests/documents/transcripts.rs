use ieum_core::{Millis, PauseCause, Row, RowKind, Timeline, UnrecordedCause};
use ieum_documents::{Document, Format, export};

use crate::{row, speech};

fn written(format: Format, rows: &[Row], language: &str) -> String {
    let timeline = Timeline { rows: rows.to_vec(), ..Timeline::default() };
    text(format, &Document::transcript(&timeline, language.parse().unwrap()))
}

fn text(format: Format, document: &Document) -> String {
    String::from_utf8(export(format, document)).unwrap()
}

fn with_pause() -> [Row; 2] {
    let pause = RowKind::Pause { cause: PauseCause::Paused, duration_ms: Millis::seconds(90) };
    [speech(250, " Hello. "), row(3_661_000, 3_661_000, pause)]
}

#[test]
fn each_format_has_its_shape() {
    let file = |format| written(format, &with_pause(), "en");
    assert_eq!(file(Format::Txt), "Hello.\n[01:01:01 Recording paused (1 min 30 s)]\n");
    assert_eq!(
        file(Format::Srt),
        "1\n00:00:00,250 --> 00:00:03,750\nHello.\n\n\
         2\n01:01:01,000 --> 01:01:03,000\n[Recording paused (1 min 30 s)]\n\n"
    );
    assert_eq!(
        file(Format::Vtt),
        "WEBVTT\n\n00:00:00.250 --> 00:00:03.750\nHello.\n\n\
         01:01:01.000 --> 01:01:03.000\n[Recording paused (1 min 30 s)]\n\n"
    );
    assert_eq!(
        file(Format::Md),
        "# Transcript\n\n**00:00:00** Hello.\n\n> **01:01:01** Recording paused (1 min 30 s)\n"
    );
}

#[test]
fn every_gap_appears_in_every_format_and_in_korean_only_for_korean() {
    let interrupted = RowKind::Pause { cause: PauseCause::Interrupted, duration_ms: Millis(5000) };
    for (kind, english, korean) in [
        (RowKind::Unrecorded { cause: UnrecordedCause::Sleep }, "asleep", "절전"),
        (RowKind::Unrecorded { cause: UnrecordedCause::Microphone }, "microphone", "마이크"),
        (RowKind::Unrecorded { cause: UnrecordedCause::NotUploaded }, "not uploaded", "업로드"),
        (RowKind::Unrecorded { cause: UnrecordedCause::Damaged }, "damaged", "손상"),
        (RowKind::Unrecorded { cause: UnrecordedCause::Overloaded }, "too busy", "과부하"),
        (RowKind::Unrecorded { cause: UnrecordedCause::NotInFile }, "no audio here", "파일"),
        (RowKind::untranscribed(false), "Not transcribed yet", "아직 텍스트로"),
        (RowKind::unclear(None, None), "Unclear", "불분명"),
        (RowKind::untranscribed(true), "Could not", "실패"),
        (interrupted, "interrupted", "중단"),
    ] {
        let rows = [row(0, 5000, kind)];
        for format in [Format::Txt, Format::Srt, Format::Vtt, Format::Md] {
            for (language, label, length) in [("ko", korean, "(5초)"), ("fr", english, "(5 s)")] {
                let file = written(format, &rows, language);
                assert!(file.contains(label) && file.contains(length), "{file}");
            }
        }
    }
}

#[test]
fn what_was_said_is_never_markup() {
    let rows = [speech(0, "<b>R&D</b>\n\n# *a* [b](c) --> {\\an8}")];
    let last_line =
        |format| written(format, &rows, "en").trim_end().lines().last().unwrap().to_owned();
    assert_eq!(last_line(Format::Vtt), r"&lt;b&gt;R&amp;D&lt;/b&gt; # *a* [b](c) --&gt; {\an8}");
    assert_eq!(
        last_line(Format::Md),
        r"**00:00:00** \<b\>R\&D\</b\> # \*a\* \[b\](c) --\> {\\an8}"
    );
    assert_eq!(
        last_line(Format::Srt).replace('\u{2060}', "|"),
        r"<|b>R&D<|/b> # *a* [b](c) --|> {|\|an8}"
    );
}

#[test]
fn a_row_with_no_text_leaves_no_empty_cue() {
    let file = written(Format::Srt, &[speech(0, " \n"), speech(4000, "Hello.")], "en");
    assert_eq!(file, "1\n00:00:04,000 --> 00:00:07,500\nHello.\n\n");
}

#[test]
fn ffmpeg_reads_the_subtitles() {
    let [hello, pause] = with_pause();
    let rows = [hello, speech(4000, "<i>배포</i> & R&D --> {\\an8}"), pause];
    for format in [Format::Srt, Format::Vtt] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, written(format, &rows, "ko")).unwrap();
        let mut ffmpeg = std::process::Command::new("ffmpeg");
        ffmpeg.args(["-v", "warning", "-i"]).arg(file.path()).args(["-f", "ass", "-"]);
        let output = ffmpeg.output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");

        let ass = String::from_utf8(output.stdout).unwrap().replace('\u{2060}', "");
        let cues: Vec<&str> = ass.lines().filter(|line| line.starts_with("Dialogue:")).collect();
        let [hello, marked_up, pause] = cues[..] else { panic!("{ass}") };
        assert!(hello.contains("0:00:00.25,0:00:03.75") && hello.ends_with(",Hello."), "{ass}");
        assert!(marked_up.contains(",<i>배포</i> & R&D --> "), "{ass}");
        assert!(pause.contains("1:01:01.00") && pause.ends_with("정지 (1분 30초)]"), "{ass}");
    }
}
