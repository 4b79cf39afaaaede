//! Hosted object stores, through stand-ins that behave as their documentation says.

use std::io::ErrorKind;

use ieum_core::{Checksum, Chunk, Samples};
use ieum_store::{ObjectStore, S3Config, S3Store};
use ieum_testkit::services::{Host, HostedBucket};

use crate::objects::{AUDIO, key, meeting, objects_are_read_back_listed_by_meeting_and_deleted};

async fn start(host: Host) -> (HostedBucket, S3Store) {
    let bucket = HostedBucket::start(host).await;
    bucket.take_rewrites(true);
    let store = S3Store::new(bucket.config.clone()).unwrap();
    (bucket, store)
}

#[tokio::test]
async fn r2_counts_as_having_no_versions() {
    for takes_rewrites in [true, false] {
        let (bucket, store) = start(Host::R2).await;
        bucket.take_rewrites(takes_rewrites);
        let abilities = store.abilities().await.unwrap();
        assert!(!abilities.versions && !abilities.lists_versions);
        objects_are_read_back_listed_by_meeting_and_deleted(&store).await;
        assert_eq!(bucket.count(), 0);
    }
}

#[tokio::test]
async fn a_meeting_of_several_pages_is_deleted_whole_with_every_generation() {
    for (host, takes_rewrites) in [(Host::Google, true), (Host::Google, false), (Host::R2, false)] {
        let ((bucket, store), meeting) = (start(host).await, meeting());
        bucket.take_rewrites(takes_rewrites);
        for _ in 0..10 {
            store.put(&key(meeting), AUDIO).await.unwrap();
        }
        let keys = store.list(meeting).await.unwrap();
        assert_eq!(keys.len(), 10);
        store.delete(keys).await.unwrap();
        assert_eq!(bucket.count(), 0);
    }
}

#[tokio::test]
async fn a_listing_that_is_cut_off_with_no_marker_is_an_error() {
    let ((_bucket, store), meeting) = (start(Host::Markerless).await, meeting());
    for _ in 0..10 {
        store.put(&key(meeting), AUDIO).await.unwrap();
    }
    let error = store.list(meeting).await.unwrap_err();
    assert!(error.to_string().contains("cut a listing off"), "{error}");
}

#[tokio::test]
async fn a_wrong_region_is_a_refusal_that_names_the_right_one() {
    let (_bucket, store) = start(Host::AwsElsewhere).await;
    let error = store.abilities().await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::PermissionDenied);
    assert!(error.to_string().contains("AWS_REGION=ap-northeast-2"), "{error}");
}

/// It only signs a URL, and makes no request.
#[test]
fn at_aws_a_name_with_dots_goes_in_the_path() {
    for (name, start) in [
        ("meetings", "https://meetings.s3.eu-west-1.amazonaws.com/audio/"),
        ("meetings.example", "https://s3.eu-west-1.amazonaws.com/meetings.example/audio/"),
    ] {
        let store = S3Store::new(S3Config {
            url: format!("s3://{name}/audio"),
            endpoint: None,
            public_endpoint: None,
            region: "eu-west-1".into(),
            access_key: "key".into(),
            secret_key: "secret".into(),
            session_token: None,
            upload_url_lifetime: ieum_core::Millis::seconds(300),
        });
        let sha256 = Checksum::of(&AUDIO);
        let chunk = Chunk { seq: 0, start: Samples::ZERO, length: Samples(3), sha256, gap: None };
        let url = store.unwrap().direct().unwrap().upload_url(&key(meeting()), &chunk).url;
        assert!(url.starts_with(start), "{url}");
    }
}
