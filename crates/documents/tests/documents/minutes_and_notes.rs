//! Exports with a title, minutes and notes.

use std::io::Read;

use ieum_core::{
    Language, Minutes, MinutesItem, MinutesSource, Note, RowId, RowKind, Timeline, Timestamp,
    UnrecordedCause,
};
use ieum_documents::{Document, Format, export, read_transcript};
use serde_json::Value;

use crate::{note, row, speech};

struct Meeting {
    title: String,
    timeline: Timeline,
    minutes: Minutes,
    notes: Vec<Note>,
}

impl Meeting {
    fn new() -> Self {
        let rows = vec![
            speech(0, "Sales rose."),
            speech(4000, "By a tenth."),
            row(8000, 68_000, RowKind::Unrecorded { cause: UnrecordedCause::Sleep }),
            speech(70_000, "Mina will ship it on Friday."),
        ];
        let item = |text: &str, starts: &[i64]| MinutesItem {
            text: text.into(),
            rows: starts.iter().map(|start| RowId(format!("at-{start}"))).collect(),
            ..MinutesItem::default()
        };
        let (owner, due) = (Some("Mina".into()), Some("Friday".into()));
        let minutes = Minutes {
            title: Some("Sales".into()),
            summary: vec![MinutesItem {
                topic: Some("Sales".into()),
                ..item("Up.", &[0, 4000, 70_000])
            }],
            decisions: Vec::new(),
            actions: vec![MinutesItem { owner, due, done: true, ..item("Ship it.", &[70_000]) }],
            questions: vec![item("Why?", &[999])],
        };
        let timeline = Timeline { rows, ..Timeline::default() };
        Self {
            title: "Weekly".into(),
            timeline,
            minutes,
            notes: vec![note(5000, ""), note(71_000, "Ask")],
        }
    }

    fn document(&self) -> Document<'_> {
        Document {
            title: &self.title,
            date: Some(Timestamp(1_700_000_000_000)),
            time_zone: None,
            timeline: &self.timeline,
            minutes: Some((&self.minutes, MinutesSource::Model)),
            notes: &self.notes,
            with_transcript: true,
            language: Language::ENGLISH,
        }
    }
}

/// Of a Word document, the XML of its body.
fn text(format: Format, document: &Document) -> String {
    let file = export(format, document);
    if format != Format::Docx {
        return String::from_utf8(file).unwrap();
    }
    let archive = rawzip::ZipArchive::from_slice(&file).unwrap();
    let mut entries = archive.entries().map(Result::unwrap);
    let body = entries.find(|entry| entry.file_path().as_ref() == b"word/document.xml").unwrap();
    let (body, mut xml) = (archive.get_entry(body.wayfinder()).unwrap(), String::new());
    let inflated = flate2::read::DeflateDecoder::new(body.data());
    body.verifying_reader(inflated).read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn markdown_has_every_section_that_is_not_empty_and_cites_by_time() {
    assert_eq!(
        text(Format::Md, &Meeting::new().document()),
        "# Weekly\n\n2023-11-14 22:13 UTC\n\n\
         A language model wrote these minutes from the transcript.\n\nSales\n\n\
         ## Key points\n\n### Sales\n\n- Up. (00:00:00, 00:01:10)\n\n\
         ## Actions\n\n- [x] Ship it. (Owner: Mina · Due: Friday · 00:01:10)\n\n\
         ## Open questions\n\n- Why?\n\n\
         ## Gaps in the record\n\n- 00:00:08 Not recorded: the device was asleep or locked (1 min)\n\n\
         ## Notes\n\n- 00:00:05 Bookmark\n- 00:01:11 Ask\n\n\
         ## Transcript\n\n**00:00:00** Sales rose.\n\n**00:00:04** By a tenth.\n\n\
         > **00:00:08** Not recorded: the device was asleep or locked (1 min)\n\n\
         **00:01:10** Mina will ship it on Friday.\n"
    );
}

#[test]
fn minutes_without_the_transcript_still_show_the_gaps() {
    let meeting = Meeting::new();
    let document =
        Document { with_transcript: false, language: Language::KOREAN, ..meeting.document() };
    for format in [Format::Txt, Format::Md, Format::Docx] {
        let file = text(format, &document);
        for wanted in ["Weekly", "할 일", "담당: Mina", "00:00:08 녹음되지 않음"] {
            assert!(file.contains(wanted), "{wanted} is not in {file}");
        }
        assert!(
            !["Sales rose", "[대화 기록]", "북마크"].iter().any(|it| file.contains(it)),
            "{file}"
        );
    }
}

#[test]
fn a_point_with_no_topic_keeps_its_place_and_stands_under_no_other_topic() {
    let mut meeting = Meeting::new();
    let points =
        [("A", None), ("B", Some("Sales")), ("C", None), ("D", Some("")), ("E", Some("Staff"))];
    meeting.minutes.summary = Vec::from(points.map(|(text, topic)| MinutesItem {
        text: text.into(),
        topic: topic.map(String::from),
        ..MinutesItem::default()
    }));
    let md = text(Format::Md, &meeting.document());
    let wanted = "## Key points\n\n- A\n\n### Sales\n\n- B\n\n\
                  ### Other points\n\n- C\n- D\n\n### Staff\n\n- E\n";
    assert!(md.contains(wanted), "{md}");
}

#[test]
fn no_text_is_markup() {
    let mut meeting = Meeting::new();
    meeting.title = "# R&D\n</w:t>\u{1}\u{ffff} {body} #".into();
    meeting.minutes.summary[0].text = "1. [a](b)".into();
    meeting.minutes.questions[0].text = "--- <b>".into();
    meeting.minutes.actions[0].owner = Some("*Mina*\n# B".into());

    let md = text(Format::Md, &meeting.document());
    assert!(md.starts_with("# \\# R\\&D \\</w:t\\> \u{ffff} {body} \\#\n"), "{md}");
    for wanted in [r"- 1\. \[a\](b) (", r"- \--- \<b\>", r"(Owner: \*Mina\* # B ·"] {
        assert!(md.contains(wanted), "{wanted} is not in {md}");
    }
    let xml = text(Format::Docx, &meeting.document());
    assert!(xml.contains("># R&amp;D &lt;/w:t&gt;  {body} #</w:t>"), "{xml}");
}

#[test]
fn json_has_it_all_and_reads_back() {
    let meeting = Meeting::new();
    let file = export(Format::Json, &meeting.document());
    assert_eq!(read_transcript(&file).unwrap(), meeting.timeline);

    let json: Value = serde_json::from_slice(&file).unwrap();
    assert_eq!([&json["title"], &json["minutes"]["source"]], ["Weekly", "model"]);
    assert_eq!(
        serde_json::from_value::<Minutes>(json["minutes"].clone()).unwrap(),
        meeting.minutes
    );
    assert_eq!(serde_json::from_value::<Vec<Note>>(json["notes"].clone()).unwrap(), meeting.notes);

    let alone = text(Format::Json, &Document::transcript(&meeting.timeline, Language::ENGLISH));
    assert_eq!(alone, serde_json::to_string_pretty(&meeting.timeline).unwrap() + "\n");
}

#[test]
fn a_superseded_decision_says_so_in_every_format() {
    let mut meeting = Meeting::new();
    let decision = |text: &str, superseded| MinutesItem {
        text: text.into(),
        superseded,
        ..MinutesItem::default()
    };
    meeting.minutes.decisions = vec![decision("In May.", true), decision("In June.", false)];
    for (language, mark) in [(Language::ENGLISH, "Superseded"), (Language::KOREAN, "번복됨")] {
        for format in [Format::Txt, Format::Md, Format::Docx] {
            let file = text(format, &Document { language, ..meeting.document() });
            assert!(file.contains(&format!("{mark}: In May.")), "{file}");
            assert_eq!(file.matches(mark).count(), 1);
        }
    }
    let file: Value = serde_json::from_str(&text(Format::Json, &meeting.document())).unwrap();
    let decisions = &file["minutes"]["decisions"];
    assert!(decisions[0]["superseded"] == true && decisions[1]["superseded"].is_null());
}
