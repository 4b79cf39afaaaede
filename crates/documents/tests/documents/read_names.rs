//! Who speaks in a subtitle file.

use ieum_core::MAX_SPEAKERS;

use crate::{read, said, times, vtt};

#[test]
fn every_way_of_naming_gives_the_same_speakers() {
    let turns = [("Ana Roy", "Shall we?"), ("김민아", "결론: 합시다."), ("Ana Roy", "Note: 9:30.")];
    let wanted = turns.map(|(name, text)| format!("{name} | {text}"));
    for layout in [
        "<v NAME>TEXT</v>",
        "NAME: TEXT",
        "NAME:\nTEXT",
        "[NAME]: TEXT",
        "NAME\nTEXT",
        "(NAME)\nTEXT",
        "[NAME]\nTEXT",
    ] {
        let file =
            vtt(&turns.map(|(name, text)| layout.replace("NAME", name).replace("TEXT", text)));
        assert_eq!(said(&file), wanted, "{layout}");
        let ids = Vec::from_iter(read(&file).rows.iter().map(|row| row.speaker().unwrap().0));
        assert_eq!(ids, [1, 2, 1]);
    }
}

#[test]
fn two_people_in_one_cue_share_its_time() {
    for cues in [
        ["<v Ana>Ready?</v><v Raj>Ready.</v>", "<v Raj>Go.", "<v Ana>Going."],
        ["(Ana)\nReady?\n-\n \n(Raj)\nReady.", "(Raj)\nGo.", "(Ana)\nGoing."],
        ["Ana: Ready?\nRaj: Ready.", "Raj: Go.", "Ana: Going."],
    ] {
        let file = vtt(&cues);
        assert_eq!(said(&file), ["Ana | Ready?", "Raj | Ready.", "Raj | Go.", "Ana | Going."]);
        assert_eq!(times(&file)[..2], [[0, 2000], [2000, 4000]]);
        assert_eq!(read(&file).rows[1].id.0, "cue-1-2");
    }
}

#[test]
fn teams_name_lines_need_no_blank_lines_and_may_be_missing() {
    let file = "0:0:0.0 --> 0:0:1.5\nana\nHow many?\n0:0:2.0 --> 0:0:3.0\nRaj Iyer\n12\n\
                0:0:4.0 --> 0:0:5.0\nSorry?\n0:0:6.0 --> 0:0:7.0\nana\nTwelve.\n";
    assert_eq!(said(file), ["ana | How many?", "Raj Iyer | 12", "? | Sorry?", "ana | Twelve."]);
}

#[test]
fn speech_is_not_taken_for_a_name() {
    for cues in [
        &["Note: it rains.", "Note: it pours.", "결론: 갑니다.", "최종 결론: 갑니다."][..],
        &["Next steps: call.", "Action item: write.", "Fine."],
        &["Budget: ten.", "Budget: twelve.", "Yes.", "No.", "Maybe."],
        &["Here is the plan: we wait.", "제가 보기에는: 안 됩니다.", "Fine."],
        &["(laughs)\nThat is good.", "Yes.", "No."],
        &["We can open\nin May.", "그러면 다음 주에\n보기로 하죠.", "Okay.\nGood.", "Okay.\nFine."],
        &["WE CAN OPEN\nIN MAY.", "THE KEYS ARE\nWITH ME."],
    ] {
        let wanted =
            Vec::from_iter(cues.iter().map(|cue| format!("? | {}", cue.replace('\n', " "))));
        assert_eq!(said(vtt(cues)), wanted);
    }
}

#[test]
fn a_numbered_speaker_has_no_name_and_keeps_the_number() {
    let cues = ["Speaker 3: A.", "Ana: B.", "화자 1: C.", "Unknown: D.", "[SPEAKER_00]: E."];
    assert_eq!(said(vtt(&cues)), ["#3 | A.", "Ana | B.", "#1 | C.", "? | D.", "#4 | E."]);
}

#[test]
fn past_the_most_speakers_newcomers_keep_their_words_and_have_no_speaker() {
    let guests = (0..MAX_SPEAKERS + 2).chain([0]);
    let file = vtt(&Vec::from_iter(guests.map(|guest| format!("<v Guest {guest}>Hello."))));
    assert_eq!(read(&file).speakers.len(), usize::from(MAX_SPEAKERS));
    assert_eq!(
        said(&file)[99..],
        ["Guest 99 | Hello.", "? | Hello.", "? | Hello.", "Guest 0 | Hello."]
    );
}
