//! What a meeting reports about its changes.

use ieum_core::{Event::*, *};

use crate::scene::*;

fn transcribing_again() -> Scene {
    let mut scene = Scene::finished(30, &[(0..5, "one")], &[], 1);
    scene.meeting.transcribe_again(None, None, scene.clock).unwrap();
    assert_eq!(scene.meeting.events(), []);
    scene
}

#[test]
fn only_a_title_that_changed_is_reported() {
    let mut meeting = Scene::with(Choices { title: "One".into(), ..Choices::default() }).meeting;
    meeting.rename(None, "One".into()).unwrap();
    meeting.suggest_title("A model's", None);
    assert_eq!(meeting.rename(Some("Stale".into()), "Two".into()), Err(Conflict));
    assert_eq!((meeting.title(), meeting.events()), ("One", &[][..]));

    meeting.rename(Some("One".into()), String::new()).unwrap();
    meeting.suggest_title("A model's", None);
    assert_eq!((meeting.title(), meeting.events()), ("A model's", &[Renamed, Renamed][..]));
}

#[test]
fn every_end_of_a_new_transcript_is_reported_once() {
    let ends: [fn(&mut Scene); 4] = [
        |scene| scene.meeting.cancel_retranscription(),
        |scene| scene.meeting.retranscription_failed(RetranscriptionFailure::Model),
        |scene| assert_eq!(scene.meeting.replace_transcript(scene.speech.clone(), vec![]), None),
        |scene| assert!(scene.meeting.replace_transcript(vec![], scene.speech.clone()).is_some()),
    ];
    for end in ends {
        let mut scene = transcribing_again();
        end(&mut scene);
        assert_eq!(scene.meeting.events(), [RetranscriptionEnded]);
        scene.meeting.cancel_retranscription();
        assert_eq!(scene.meeting.events(), [RetranscriptionEnded]);
    }
}

#[test]
fn a_deletion_is_reported_and_ends_a_new_transcript() {
    let mut scene = transcribing_again();
    scene.meeting.delete(scene.clock);
    assert_eq!(scene.meeting.events(), [RetranscriptionEnded, Deleted]);
    assert_eq!(Meeting::from_facts(scene.meeting.facts().clone()).events(), []);
}
