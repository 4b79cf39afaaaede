//! What Ieum stores is its owner's alone, also in a folder that somebody else made.

use std::{
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use ieum_testkit::{eventually, process::free_port, sounds::run};

use crate::{client::Recording, deployment::Deployment};

/// `path` and everything under it.
fn tree(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(path).into_iter().flatten();
    entries.flat_map(|entry| tree(&entry.unwrap().path())).chain([path.to_owned()]).collect()
}

fn open_to_others(folder: &Path) -> Vec<PathBuf> {
    let is_open = |path: &PathBuf| path.metadata().unwrap().permissions().mode() & 0o077 != 0;
    tree(folder).into_iter().filter(is_open).collect()
}

fn open_to_all(folder: &Path) {
    for path in tree(folder) {
        let mode = if path.is_dir() { 0o755 } else { 0o644 };
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
}

fn existing_folder(deployment: &Deployment, name: &str) -> PathBuf {
    let folder = deployment.folder.path().join(name);
    fs::create_dir(&folder).unwrap();
    open_to_all(&folder);
    folder
}

/// Leaves a database, its log, a chunk and a key, as a server that is killed does.
async fn use_and_kill(deployment: &Deployment) {
    let server = deployment.listen("serve --workers off").await;
    let recording = Recording::start(&[&server.url], deployment.add_person()).await;
    recording.send_at(0, 0, &[0; 320]).await;
    let secure = format!("serve --workers off --self-signed --listen 127.0.0.1:{}", free_port());
    let secure = deployment.start(&secure);
    eventually("it listens", async || secure.log().contains("listening").then_some(())).await;
}

#[tokio::test]
async fn a_data_folder_and_a_backup_that_were_open_to_all_end_up_private() {
    const NONE: [PathBuf; 0] = [];
    let deployment = Deployment::default();
    let [data, saved, restored] =
        ["data", "saved", "restored"].map(|name| existing_folder(&deployment, name));
    use_and_kill(&deployment).await;
    assert!(data.join("ieum.db-wal").exists() && data.join("tls").exists());
    assert_eq!(open_to_others(&data), NONE);

    open_to_all(&data);
    run(&mut deployment.command("check"));
    assert_eq!(open_to_others(&data), NONE);

    run(&mut deployment.command("backup saved"));
    run(&mut deployment.command("restore saved --data-dir restored"));
    assert_eq!([open_to_others(&saved), open_to_others(&restored)], [NONE, NONE]);
}

#[tokio::test]
async fn a_folder_that_holds_other_things_keeps_its_permissions_and_so_do_they() {
    let deployment = Deployment::default();
    let data = existing_folder(&deployment, "data");
    let [letter, song] = ["letter.txt", "audio/song.mp3"].map(|name| data.join(name));
    fs::create_dir(data.join("audio")).unwrap();
    fs::write(&letter, "").and_then(|()| fs::write(&song, "")).unwrap();
    open_to_all(&data);

    use_and_kill(&deployment).await;
    let mut open = open_to_others(&data);
    open.sort();
    assert_eq!(open, [data.clone(), data.join("audio"), song, letter]);
}
