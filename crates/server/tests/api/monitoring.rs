use ieum_testkit::sounds::{english, silence};

use crate::harness::*;

#[tokio::test]
async fn metrics_tell_what_came_in_what_waits_and_how_late_the_text_is() {
    let server = Server::start().await;
    let person = server.person().await;
    let audio = [english("We will meet again on Friday."), silence(2)].concat();
    person.chunk(&person.record().await.capture, 0, 0, &audio).await.expect(200);
    server.wait(42);
    let shows = async |lines: &[&str]| {
        let metrics = server.metrics().await;
        assert!(
            lines.iter().all(|line| metrics.contains(&format!("\nieum_{line}\n"))),
            "{metrics}"
        );
    };
    shows(&[
        r#"chunks_total{upload="server"} 1"#,
        &format!(r#"chunk_bytes_total{{upload="server"}} {}"#, audio.len() * 2),
        r#"queue_depth{queue="speech"} 1"#,
        r#"queue_age_seconds{queue="speech"} 42"#,
    ])
    .await;
    server.work().await;
    shows(&[
        r#"queue_depth{queue="speech"} 0"#,
        r#"transcript_lag_seconds_bucket{le="32.0"} 0"#,
        r#"transcript_lag_seconds_bucket{le="64.0"} 1"#,
    ])
    .await;
}

#[tokio::test]
async fn a_server_is_alive_but_not_ready_while_its_store_or_database_is_away() {
    let server = Server::start().await;
    let probe = async |path| server.anonymous().get(path).await.status;
    assert_eq!(probe("/readyz").await, 200);
    server.objects.fail(true);
    assert_eq!((probe("/healthz").await, probe("/readyz").await), (200, 503));
    server.objects.fail(false);
    server.scratch.execute("ALTER TABLE users RENAME TO away").await;
    assert_eq!((probe("/healthz").await, probe("/readyz").await), (200, 503));
}
