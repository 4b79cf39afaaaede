//! The text and Word files of Zoom, ClovaNote and Teams.

use std::io::Write;

use ieum_documents::{ReadError, read_transcript};
use jiff::civil::{Date, date};

use crate::{said, times};

const CLOVA: &str = "리스본 사무소 10:00\n2026.05.04 월 오후 2:30 ・ 62분 5초\n김민아\n\n\n\
                     참석자 2 00:00\n언제 볼까요?\n내일 3:30\n\n김민아 00:04\n좋습니다.\n\n\
                     참석자 2 1:01:58\n마치겠습니다.\n\n\nclovanote.naver.com\n";

fn heading(file: impl AsRef<[u8]>) -> (Option<String>, Option<Date>) {
    let file = read_transcript(file.as_ref()).unwrap();
    (file.title, file.held_on)
}

fn zip(name: &str, content: &str) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    let file = archive.new_file(name).compression_method(rawzip::CompressionMethod::DEFLATE);
    let (mut entry, config) = file.start().unwrap();
    let level = flate2::Compression::fast();
    let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, level));
    writer.write_all(content.as_bytes()).unwrap();
    let (encoder, written) = writer.finish().unwrap();
    encoder.finish().unwrap();
    entry.finish(written).unwrap();
    archive.finish().unwrap()
}

/// Each paragraph has a picture, and a run for each of its words.
fn docx(paragraphs: &[&str]) -> Vec<u8> {
    let run = |word: &str| {
        let line_break = if word.ends_with('\n') { "<w:br/>" } else { "" };
        let word = word.trim_end_matches('\n');
        format!(
            r#"<w:r><w:rPr><w:b/></w:rPr><w:t xml:space="preserve">{word}</w:t>{line_break}</w:r>"#
        )
    };
    let paragraph = |text: &&str| {
        let runs: String = text.split_inclusive([' ', '\n']).map(run).collect();
        format!(
            "<w:p><w:r><w:drawing><wp:posOffset>5760</wp:posOffset></w:drawing></w:r>{runs}</w:p>"
        )
    };
    let body: String = paragraphs.iter().map(paragraph).collect();
    zip("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>"))
}

#[test]
fn clovanote_gives_its_speakers_title_and_day() {
    for file in [CLOVA.into(), CLOVA.replace('\n', " \r\n"), CLOVA.replace("\n\n", "\n")] {
        let said = said(&file);
        assert_eq!(said[said.len() - 2..], ["김민아 | 좋습니다.", "#2 | 마치겠습니다."]);
        assert_eq!(heading(&file), (Some("리스본 사무소 10:00".into()), Some(date(2026, 5, 4))));
    }
    assert_eq!(said(CLOVA)[0], "#2 | 언제 볼까요? 내일 3:30");
    assert_eq!(times(CLOVA), [[0, 3520], [4000, 6080], [3_718_000, 3_720_560]]);
    assert_eq!(said("00:00\n시작합니다.\n\n00:09\n네.\n"), ["? | 시작합니다.", "? | 네."]);
}

#[test]
fn zooms_times_of_day_count_from_the_first() {
    for clock in [["23:59:57", "23:59:57", "00:00:01"], ["12:59:57", "12:59:57", "1:00:01"]] {
        let file = format!(
            "[ana's iPad] {}\nYes.\n\n[Raj [EU]] {}\nWe can be there at 10:30\n\n[김민아] {}\n네.\n",
            clock[0], clock[1], clock[2]
        );
        let wanted = ["ana's iPad | Yes.", "Raj [EU] | We can be there at 10:30", "김민아 | 네."];
        assert_eq!(said(&file), wanted);
        assert_eq!(times(&file), [[0, 1000], [0, 3880], [4000, 5360]]);
        assert_eq!(heading(&file), (None, None));
    }
}

#[test]
fn teams_word_document_gives_its_speakers_title_and_local_day() {
    for closing in ["\nAna Roy stopped transcription", "\nAna Roy hat die Transkription gestoppt"] {
        let file = docx(&[
            "R&amp;D weekly-20260505_083000-Meeting Recording",
            "May 4, 2026, 11:30PM",
            "1h 2m 5s",
            "\nAna Roy started transcription",
            "\nAna Roy   0:03\nIt&#8217;s late.\nShall we?",
            "\nIyer, Raj (Sales)   1:01:07\nYes.",
            closing,
        ]);
        assert_eq!(said(&file), ["Ana Roy | It’s late. Shall we?", "Iyer, Raj (Sales) | Yes."]);
        assert_eq!(times(&file)[1][0], 3_667_000);
        assert_eq!(heading(&file), (Some("R&D weekly".into()), Some(date(2026, 5, 5))));
    }
}

#[test]
fn teams_older_word_document_has_cues() {
    let cues = ["0:0:0.0 --> 0:0:1.90\nAna Roy\nShall we?", "0:0:2.0 --> 0:0:3.0\nRaj Iyer\nYes."];
    let by_line = Vec::from_iter(cues.iter().flat_map(|cue| cue.lines()));
    for file in [docx(&cues), docx(&by_line)] {
        assert_eq!(said(&file), ["Ana Roy | Shall we?", "Raj Iyer | Yes."]);
        assert_eq!(times(&file), [[0, 1090], [2000, 3000]]);
    }
}

#[test]
fn a_date_is_read_unless_it_could_be_two_days() {
    let read = |line: &str| heading(format!("Transcript\n{line}\n\nAna Roy   0:03\nHello.\n"));
    for line in [
        "4 May 2026, 06:37am",
        "Mon, May 04, 2026 10:00AM",
        "2026년 5월 4일 오전 9:00",
        "2026-05-04",
    ] {
        assert_eq!(read(line), (None, Some(date(2026, 5, 4))), "{line}");
    }
    assert_eq!(read("05/04/2026, 9:00AM"), (None, None));

    // Teams' line is in UTC, and this is 5 May in Seoul.
    let teams = read_transcript(b"Weekly\nMay 4, 2026, 11:30PM\n\nAna Roy   0:03\nHello.\n");
    assert_eq!(teams.unwrap().held_at.map(|at| at.0), Some(1_777_937_400_000));
}

#[test]
fn a_long_turn_becomes_rows_of_whole_sentences() {
    let sentence = "This is one more thing that I have to say.";
    let file = format!("Ana Roy  0:00\n{}\n\nRaj Iyer  2:00\nYes.", [sentence; 60].join(" "));
    let (said, times) = (said(&file), times(&file));
    assert_eq!(said.concat().matches(sentence).count(), 60);
    assert!(said.len() == 4 && said[..3].iter().all(|row| row.starts_with("Ana Roy | This")));
    assert!(times.windows(2).all(|pair| pair[0][1] == pair[1][0]), "{times:?}");
}

#[test]
fn another_document_or_a_damaged_one_is_refused() {
    let error = |file: &[u8]| read_transcript(file).unwrap_err();
    let letter = "Dear all,\n".repeat(20) + "\nLunch 12:30\nIn the hall.";
    assert_eq!(error(letter.as_bytes()), ReadError::UnknownFormat);
    assert_eq!(error(&docx(&["Minutes", "We met."])), ReadError::UnknownFormat);
    assert_eq!(error(&zip("xl/workbook.xml", "")), ReadError::NotWord);
    let whole = docx(&["Ana Roy  0:03\nHello."]);
    assert_eq!(error(&whole[..whole.len() / 2]), ReadError::NotWord);

    // The directory's record of a file has its unzipped size at byte 24.
    let size_at = whole.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 24;
    for (size, wanted) in [(65_u32 << 20, ReadError::TooLargeUnzipped), (9, ReadError::NotWord)] {
        let mut file = whole.clone();
        file[size_at..size_at + 4].copy_from_slice(&size.to_le_bytes());
        assert_eq!(error(&file), wanted);
    }
}
