use ieum_core::Gap;

use crate::files::*;

const PICTURE: &str = "-f lavfi -i color=s=32x32:r=5:d=20";

#[tokio::test]
async fn a_whole_file_has_its_length_and_nothing_marked() {
    for format in [
        "-c:a libopus -f ogg",
        "-c:a libopus -live 1 -f webm",
        "-c:a libopus -frame_duration 2.5 -f webm",
        "-ar 44100 -ac 2 -f mp4",
        "-ar 8000 -f mp3",
        "-q:a 5 -write_xing 0 -f mp3",
        "-f adts",
        "-f flac",
        "-f asf",
        "-f avi",
        "-c:a pcm_s16le -f avi",
        "-output_ts_offset 5000 -f mpegts",
        "-output_ts_offset 5000 -f matroska",
    ] {
        decode(&file(&format!("-f lavfi -i sine=d=3 {format}"))).await.assert_whole(3.0, format);
    }
}

#[tokio::test]
async fn a_picture_that_outlasts_the_sound_is_no_damage() {
    for format in ["mp4", "matroska", "flv", "avi", "mpegts"] {
        let codec = if format == "flv" { "flv1" } else { "mpeg4" };
        let video = format!("{PICTURE} -f lavfi -i sine=d=3 -c:v {codec} -c:a aac -f {format}");
        decode(&file(&video)).await.assert_whole(3.0, format);
    }
}

#[tokio::test]
async fn sound_after_a_gap_in_the_timestamps_keeps_its_time() {
    for format in ["-c:a libopus -f matroska", "-c:a aac -f mpegts", "-c:a aac -c:v flv1 -f flv"] {
        let stalled = decode(&file(&format!(
            "{PICTURE} -f lavfi -i sine=d=4 -af asetpts='PTS+gte(T,2)*15/TB' -c:v mpeg4 {format}"
        )))
        .await;
        let [(gap, Gap::NotInFile)] = &stalled.unrecorded[..] else {
            panic!("{format}: {:?}", stalled.unrecorded)
        };
        assert!((gap.start - 2.0).abs() < 0.2 && (gap.end - 17.0).abs() < 0.2, "{format}: {gap:?}");
        assert!(stalled.tone(440.0, 16.5) == 0.0 && stalled.tone(440.0, 17.3) > 0.1, "{format}");
    }
}

#[tokio::test]
async fn sound_that_starts_after_the_picture_keeps_its_time() {
    // ffprobe looks only a few seconds into a file.
    for (format, at) in
        ["mp4", "matroska", "mpegts"].into_iter().flat_map(|f| [(f, 3.0), (f, 17.0)])
    {
        let late = decode(&file(&format!(
            "{PICTURE} -itsoffset {at} -f lavfi -i sine=d=2 -c:v mpeg4 -c:a aac -f {format}"
        )))
        .await;
        late.assert_whole(at + 2.0, format);
        assert!(late.tone(440.0, at - 0.4) == 0.0 && late.tone(440.0, at + 0.1) > 0.1, "{format}");
    }
}

#[tokio::test]
async fn files_that_were_joined_lose_nothing_where_the_clock_starts_anew() {
    for (format, second) in [
        ("-f mpegts", ""),
        ("-f mpegts", "-output_ts_offset 7200"),
        ("-c:a libopus -f ogg", ""),
        ("-write_id3v2 1 -f adts", ""),
        ("-metadata_header_padding 5000 -f mp3", ""),
    ] {
        let part = |more| file(&format!("-f lavfi -i sine=d=2 {more} {format}"));
        decode(&[part(""), part(second)].concat()).await.assert_whole(4.0, format);
    }
}
