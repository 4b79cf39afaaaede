//! Each test stalls one step at its worst moment, and lets something else happen meanwhile. That
//! the other thing gets through also shows that the stalled step holds no transaction.

use ieum_testkit::sounds::{english, silence};

use crate::{faults::during, harness::*};

/// Sends a chunk, and runs `meanwhile` between the write of its object and its commit.
async fn stalled_chunk(
    server: &Server,
    chunk: impl Future<Output = Answer>,
    meanwhile: impl Future,
) -> Answer {
    tokio::join!(chunk, during(server.objects.stall_after("put"), meanwhile)).0
}

#[tokio::test]
async fn a_chunk_sent_twice_at_once_is_stored_once() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let send = || person.chunk(&capture, 0, 0, &[1; 160]);
    stalled_chunk(&server, send(), async { send().await.expect(200) }).await.expect(200);
    assert_eq!(server.object_count(&meeting).await, 1);
    assert_eq!(person.get(&format!("{capture}/audio")).await.bytes.len(), 44 + 320);
}

#[tokio::test]
async fn a_meeting_deleted_during_the_write_is_caught_at_the_commit() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let chunk = person.chunk(&capture, 0, 0, &[1; 160]);
    stalled_chunk(&server, chunk, person.delete(&meeting)).await.refused(404, "not_found");
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn deletion_between_a_chunks_write_and_its_commit_loses_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    server.wait(5);
    person.end(&meeting).await;
    stalled_chunk(&server, person.chunk(&capture, 0, 0, &[1; 160]), server.settle())
        .await
        .expect(200);
    assert_eq!(person.get(&format!("{capture}/audio")).await.bytes[44..], [1, 0].repeat(160));
}

#[tokio::test]
async fn a_chunk_that_arrives_while_deletion_runs_is_transcribed_first() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    person.chunk(&capture, 0, 0, &silence(1)).await.expect(200);
    server.wait(10);
    person.end(&meeting).await;

    let late = english("We will meet again on Friday.");
    let arrive = async { person.chunk(&capture, 1, 16_000, &late).await.expect(200) };
    tokio::join!(during(server.objects.stall_after("list"), arrive), server.settle());
    assert!(person.text(&meeting).await.contains("friday"));
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
}

#[tokio::test]
async fn a_worker_that_comes_back_after_its_job_passed_on_doubles_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let audio = [english("We will meet again on Friday."), silence(2)].concat();
    person.upload(&capture, &audio, 80_000).await;

    let replacement = async {
        server.wait(30);
        server.work().await;
        assert!(person.text(&meeting).await.contains("friday"));
    };
    tokio::join!(during(server.engine.stall_after("submit"), replacement), server.work());
    assert_eq!(person.text(&meeting).await.matches("friday").count(), 1);
    assert!(server.metrics().await.contains("ieum_late_results_total 1\n"));
}
