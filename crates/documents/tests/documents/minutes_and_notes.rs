//! Exports with a title, minutes and notes.

use std::io::Read;

use ieum_core::{
    Language, Minutes, MinutesItem, MinutesSource, Note, RowId, RowKind, SpeakerId, Timeline,
    Timestamp, UnrecordedCause,
};
use ieum_documents::{Document, Format, MeetingDate, export, read_transcript};
use jiff::{
    civil::date,
    tz::{TimeZone, offset},
};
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
            date: Some(MeetingDate::Instant(Timestamp(1_700_000_000_000))),
            time_zone: None,
            credits: None,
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

/// The same, without Word's tags.
fn words(format: Format, document: &Document) -> String {
    let tag = regex::Regex::new("</?w:[^>]*>").unwrap();
    tag.replace_all(&text(format, document), "").into_owned()
}

#[test]
fn markdown_has_every_section_that_is_not_empty_and_cites_by_time() {
    assert_eq!(
        text(Format::Md, &Meeting::new().document()),
        "# Weekly\n\n2023-11-14 22:13 UTC\n\n\
         A language model wrote these minutes from the transcript.\n\nSales\n\n\
         ## Actions\n\n- [x] Ship it. (Owner: Mina · Due: Friday · 00:01:10)\n\n\
         ## Key points\n\n### Sales\n\n- Up. (00:00:00, 00:01:10)\n\n\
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
    meeting.minutes.actions[0].text = "0.2 more".into();
    meeting.minutes.actions[0].owner = Some("*Mina*\n# B".into());

    let md = text(Format::Md, &meeting.document());
    assert!(md.starts_with("# \\# R\\&D \\</w:t\\> \u{ffff} {body} \\#\n"), "{md}");
    for wanted in [r"- 1\. \[a\](b) (", r"- \--- \<b\>", "] 0.2 more", r"(Owner: \*Mina\* # B ·"] {
        assert!(md.contains(wanted), "{wanted} is not in {md}");
    }
    let xml = text(Format::Docx, &meeting.document());
    assert!(xml.contains("># R&amp;D &lt;/w:t&gt;  {body} #</w:t>"), "{xml}");
}

#[test]
fn json_has_it_all_and_reads_back() {
    let meeting = Meeting::new();
    let file = export(Format::Json, &meeting.document());
    let read = read_transcript(&file).unwrap();
    assert_eq!((&read.timeline, read.title), (&meeting.timeline, Some("Weekly".into())));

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
            let file = words(format, &Document { language, ..meeting.document() });
            assert!(file.contains(&format!("{mark}: In May.")), "{file}");
            assert_eq!(file.matches(mark).count(), 1);
        }
    }
    let file: Value = serde_json::from_str(&text(Format::Json, &meeting.document())).unwrap();
    let decisions = &file["minutes"]["decisions"];
    assert!(decisions[0]["superseded"] == true && decisions[1]["superseded"].is_null());
}

#[test]
fn an_unverified_item_says_so_in_every_section_and_format() {
    let mut meeting = Meeting::new();
    let replaced =
        MinutesItem { text: "In May.".into(), superseded: true, ..MinutesItem::default() };
    meeting.minutes.decisions.push(replaced);
    meeting.minutes.items_mut().for_each(|item| item.unverified = true);
    for (language, mark, both) in [
        (Language::ENGLISH, "Unverified: ", "Superseded · Unverified: In May."),
        (Language::KOREAN, "확인 필요: ", "번복됨 · 확인 필요: In May."),
    ] {
        for format in [Format::Txt, Format::Md, Format::Docx] {
            let file = words(format, &Document { language, ..meeting.document() });
            assert_eq!(file.matches(mark).count(), 4, "{file}");
            assert!(file.find(both).unwrap() < file.find("Ship it.").unwrap(), "{file}");
        }
    }
    assert_eq!(text(Format::Json, &meeting.document()).matches(r#""unverified": true"#).count(), 4);
}

#[test]
fn an_action_shows_its_owner_and_its_day() {
    let mut meeting = Meeting::new();
    let action = |owner: Option<&str>, due: &str, due_date: Option<&str>| MinutesItem {
        text: "Do it.".into(),
        owner: owner.map(String::from),
        owner_speaker: Some(SpeakerId(2)),
        due: Some(due.into()),
        due_date: due_date.map(String::from),
        ..MinutesItem::default()
    };
    meeting.minutes.actions = vec![
        action(Some("Mina"), "모레", Some("2026-03-08")),
        action(None, "soon", None),
        action(None, "by 3 pm", Some("2026-03-02")),
    ];
    let english = [
        "Owner: Mina · Due: Sunday, 8 March 2026",
        "Owner: Speaker 2 · Due: soon",
        "Due: Monday, 2 March 2026, “by 3 pm”",
    ];
    let korean = [
        "담당: Mina · 기한: 2026년 3월 8일 일요일",
        "담당: 화자 2 · 기한: soon",
        "2일 월요일, “by 3 pm”",
    ];
    for (language, wanted) in [(Language::ENGLISH, english), (Language::KOREAN, korean)] {
        for format in [Format::Txt, Format::Md, Format::Docx] {
            let file = words(format, &Document { language, ..meeting.document() });
            assert!(wanted.iter().all(|it| file.contains(it)) && !file.contains("모레"), "{file}");
        }
    }
}

#[test]
fn the_day_is_the_readers_and_a_day_with_no_time_is_everybodys() {
    let (meeting, seoul) = (Meeting::new(), TimeZone::fixed(offset(9)));
    let timed = Document { time_zone: Some(&seoul), ..meeting.document() };
    let untimed = Document { date: Some(MeetingDate::Day(date(2023, 11, 15))), ..timed };
    for (document, line, held_at) in [
        (timed, "2023-11-15 07:13 UTC+09:00", Some(Timestamp(1_700_000_000_000))),
        (untimed, "2023-11-15", None),
    ] {
        assert_eq!(text(Format::Txt, &document).lines().nth(1), Some(line));
        let read = read_transcript(&export(Format::Json, &document)).unwrap();
        assert_eq!((read.held_on, read.held_at), (Some(date(2023, 11, 15)), held_at));
    }
}
