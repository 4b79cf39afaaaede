use bytes::Bytes;
use ieum_core::{Checksum, Generation, MeetingId};
use ieum_store::{DiskStore, ObjectKey, ObjectStore};
use uuid::Uuid;

#[tokio::test]
async fn objects_are_listed_by_meeting_and_deleted_without_a_trace() {
    let folder = tempfile::tempdir().unwrap();
    let store = DiskStore::open(folder.path()).unwrap();
    let meetings = [(); 2].map(|()| MeetingId(Uuid::new_v4()));
    let audio = Bytes::from_static(b"audio!");
    let keys = meetings.map(|meeting| ObjectKey::new(meeting, Generation(3), Checksum::of(&audio)));
    for key in &keys {
        store.put(key, audio.clone()).await.unwrap();
    }

    let listed = store.list(meetings[0]).await.unwrap();
    assert_eq!((&listed[..], listed[0].generation()), (&keys[..1], Some(Generation(3))));
    assert_eq!(store.get(&keys[0]).await.unwrap(), Some(audio));

    store.delete(listed).await.unwrap();
    assert_eq!(store.get(&keys[0]).await.unwrap(), None);
    assert_eq!(store.list(meetings[1]).await.unwrap(), keys[1..]);
    store.delete(keys.into()).await.unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
