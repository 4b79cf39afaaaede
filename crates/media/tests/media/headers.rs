use crate::files::*;

/// A format, its audio chunk's name, and how to write that chunk's size for so many bytes of audio.
type Format = (&'static str, &'static [u8], fn(&mut [u8], usize, u32));

const FORMATS: [Format; 6] = [
    ("-f wav", b"data", |file, at, size| put(file, at + 4, &size.to_le_bytes())),
    ("-ac 4 -f wav", b"data", |file, at, size| put(file, at + 4, &size.to_le_bytes())),
    ("-rf64 always -f wav", b"ds64", |file, at, size| put(file, at + 16, &size.to_le_bytes())),
    ("-f w64", b"data", |file, at, size| put(file, at + 16, &(size + 24).to_le_bytes())),
    ("-f aiff", b"SSND", |file, at, size| put(file, at + 4, &(size + 8).to_be_bytes())),
    ("-f caf", b"data", |file, at, size| put(file, at + 8, &(size + 4).to_be_bytes())),
];

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..at + bytes.len()].copy_from_slice(bytes);
}

fn recording(format: &str) -> Vec<u8> {
    file(&format!("-f lavfi -i sine=d=4:r=16000 {format}"))
}

fn with_size(mut file: Vec<u8>, (_, name, write): Format, size: u32) -> Vec<u8> {
    let at = file.windows(4).position(|it| it == name).unwrap();
    write(&mut file, at, size);
    file
}

fn chunk(name: &[u8], size: u32) -> Vec<u8> {
    [name, &size.to_le_bytes(), &vec![b'x'; size as usize]].concat()
}

#[tokio::test]
async fn a_header_that_stopped_early_hides_no_audio() {
    for format in FORMATS {
        let whole = recording(format.0);
        let right = decode(&whole).await;
        right.assert_whole(4.0, format.0);
        for size in [0, 32_000] {
            let stale = decode(&with_size(whole.clone(), format, size)).await;
            assert!(stale.audio == right.audio, "{}, {size}: {} s", format.0, stale.seconds());
            assert_eq!(stale.unrecorded, []);
        }
    }
}

#[tokio::test]
async fn metadata_after_the_audio_is_not_played() {
    let wav = recording("-f wav");
    let right = decode(&wav).await.audio;
    let tag = [&b"ID3\x03\0\0\0\0\x20\0"[..], &[b'x'; 4096]].concat();
    for trailer in [chunk(b"LIST", 9000), [chunk(b"zzzz", 9000), chunk(b"id3 ", 10)].concat(), tag]
    {
        let tagged = [wav.clone(), trailer].concat();
        assert!(decode(&tagged).await.audio == right);
        assert!(decode(&with_size(tagged, FORMATS[0], 32_000)).await.audio == right);
    }
    for trailer in [&chunk(b"LIST", 9000)[..5000], &[0; 9000]] {
        assert!(decode(&[&wav, trailer].concat()).await.audio == right);
    }
}

#[tokio::test]
async fn the_size_that_a_pipe_was_given_is_no_promise() {
    for size in [u32::MAX, 0x7fff_ffff, 0x7fff_f000, 0x8000_0000] {
        let piped = with_size(recording("-f wav"), FORMATS[0], size);
        decode(&piped).await.assert_whole(4.0, &format!("{size:x}"));
    }
    for (format, ..) in FORMATS {
        decode(&recording(&format!("-seekable 0 {format}"))).await.assert_whole(4.0, format);
    }
}
