use std::{fs, os::unix::fs::symlink};

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use ieum_core::{Checksum, Chunk, Generation, MeetingId, Samples};
use ieum_store::{DiskStore, Found, ObjectKey, ObjectStore, S3Config, S3Store, is_store_outage};
use ieum_testkit::{
    http,
    services::{S3Kind, S3Server},
};
use uuid::Uuid;

pub const AUDIO: Bytes = Bytes::from_static(b"audio!");

pub fn key(meeting: MeetingId) -> ObjectKey {
    ObjectKey::new(meeting, Generation(3), Checksum::of(&AUDIO))
}

pub fn meeting() -> MeetingId {
    MeetingId(Uuid::new_v4())
}

pub async fn objects_are_read_back_listed_by_meeting_and_deleted(store: &dyn ObjectStore) {
    store.ping().await.unwrap();
    let meetings = [meeting(), meeting()];
    let keys = [key(meetings[0]), key(meetings[1]), key(meetings[1])];
    let object = store.put(&keys[0], AUDIO).await.unwrap();
    for key in &keys[1..] {
        store.put(key, AUDIO).await.unwrap();
    }

    let listed = store.list(meetings[0]).await.unwrap();
    assert_eq!((&listed[..], listed[0].generation()), (&keys[..1], Some(Generation(3))));
    assert_eq!(store.get(&object).await.unwrap(), Some(AUDIO));

    store.delete(keys[..2].into()).await.unwrap();
    assert_eq!(store.get(&object).await.unwrap(), None);
    assert_eq!(store.list(meetings[1]).await.unwrap(), keys[2..]);
    store.delete(keys.into()).await.unwrap();
}

async fn suite_on_s3(kind: S3Kind, versions: bool) {
    let Some(server) = S3Server::shared(kind).await else { return };
    let bucket = server.create_bucket(versions).await;
    let store = bucket.store();
    let abilities = store.abilities().await.unwrap();
    assert_eq!(abilities.versions, versions);
    assert!(abilities.checksums || matches!(kind, S3Kind::SeaweedFs));
    objects_are_read_back_listed_by_meeting_and_deleted(&store).await;

    let (direct, key, sha256) = (store.direct().unwrap(), key(meeting()), Checksum::of(&AUDIO));
    let chunk = Chunk { seq: 0, start: Samples::ZERO, length: Samples(3), sha256, gap: None };
    let upload = direct.upload_url(&key, &chunk);
    let put = async |body: &'static [u8]| {
        let request = upload
            .headers
            .iter()
            .fold(http().put(&upload.url), |it, (name, value)| it.header(name, value));
        request.body(body).send().await.unwrap().status().is_success()
    };
    let inspect = async || direct.inspect(&key, 6, sha256).await.unwrap();
    assert!(!put(b"too long").await, "the URL signs the size");
    assert_eq!(inspect().await, Found::Nothing);
    let took_wrong_audio = put(b"wrong!").await;
    assert_eq!(inspect().await, if took_wrong_audio { Found::Other } else { Found::Nothing });
    assert!(put(b"audio!").await);
    let Found::Expected(object) = inspect().await else { panic!("the right audio is refused") };

    bucket.overwrite(&upload.url, b"other!".into()).await;
    assert_eq!(inspect().await, Found::Other);
    assert_eq!(store.get(&object).await.unwrap() == Some(AUDIO), versions);
    store.delete(vec![key]).await.unwrap();
    assert_eq!(bucket.entries().await.len(), 0, "no version or marker is left");
}

#[tokio::test]
async fn on_disk() {
    let folder = tempfile::tempdir().unwrap();
    objects_are_read_back_listed_by_meeting_and_deleted(&DiskStore::open(folder.path()).unwrap())
        .await;
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_folder_that_is_away_is_an_outage_and_a_file_that_cannot_be_read_is_none() {
    let folder = tempfile::tempdir().unwrap();
    let [root, away] = ["audio", "away"].map(|name| folder.path().join(name));
    let (store, meeting) = (DiskStore::open(&root).unwrap(), meeting());
    let object = store.put(&key(meeting), AUDIO).await.unwrap();

    fs::rename(&root, &away).unwrap();
    assert!(is_store_outage(&store.put(&key(meeting), AUDIO).await.unwrap_err()));
    assert!(is_store_outage(&store.get(&object).await.unwrap_err()));
    assert!(is_store_outage(&store.list(meeting).await.unwrap_err()));
    fs::rename(&away, &root).unwrap();

    let file = root.join(object.key.as_str());
    fs::remove_file(&file).and_then(|()| symlink(&file, &file)).unwrap();
    assert!(!is_store_outage(&store.get(&object).await.unwrap_err()));
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    assert!(!is_store_outage(&store.get(&object).await.unwrap_err()));
}

#[tokio::test]
async fn on_minio_with_versions() {
    suite_on_s3(S3Kind::Minio, true).await;
}

#[tokio::test]
async fn on_minio_without_versions() {
    suite_on_s3(S3Kind::Minio, false).await;
}

#[tokio::test]
async fn on_seaweedfs_with_versions() {
    suite_on_s3(S3Kind::SeaweedFs, true).await;
}

#[tokio::test]
async fn on_seaweedfs_without_versions() {
    suite_on_s3(S3Kind::SeaweedFs, false).await;
}

#[tokio::test]
async fn a_meeting_with_more_objects_than_one_listing_holds_is_deleted_whole() {
    let Some(server) = S3Server::shared(S3Kind::Minio).await else { return };
    let (bucket, meeting) = (server.create_bucket(true).await, meeting());
    let store = bucket.store();
    let put = async |_| drop(store.put(&key(meeting), AUDIO).await.unwrap());
    stream::iter(0..1010).for_each_concurrent(16, put).await;
    let keys = store.list(meeting).await.unwrap();
    assert_eq!(keys.len(), 1010);
    store.delete(keys).await.unwrap();
    assert_eq!(bucket.entries().await.len(), 0);
}

#[tokio::test]
async fn upload_urls_name_the_public_endpoint_and_a_wrong_key_is_told_without_the_url() {
    let Some(server) = S3Server::shared(S3Kind::Minio).await else { return };
    let config = server.create_bucket(false).await.config;
    let public_endpoint = Some("https://audio.example.com".into());
    let store = S3Store::new(S3Config { public_endpoint, ..config.clone() }).unwrap();
    store.ping().await.unwrap();
    let chunk = Chunk {
        seq: 0,
        start: Samples(0),
        length: Samples(3),
        sha256: Checksum([0; 32]),
        gap: None,
    };
    let url = store.direct().unwrap().upload_url(&key(meeting()), &chunk).url;
    assert!(
        url.starts_with("https://audio.example.com/test-") && url.contains("X-Amz-Expires=300")
    );

    let store = S3Store::new(S3Config { secret_key: "wrong".into(), ..config }).unwrap();
    let error = store.abilities().await.unwrap_err().to_string();
    assert_eq!(error, "the bucket answered 403 Forbidden SignatureDoesNotMatch");
}
