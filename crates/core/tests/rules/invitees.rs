use ieum_core::Choices;

use crate::scene::Scene;

fn vocabulary(terms: &[&str], invitees: &[&str], most: usize) -> Vec<String> {
    let owned = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| text.to_string()));
    let mut meeting = Scene::with(Choices::default()).meeting;
    meeting.set_event(None, owned(invitees));
    meeting.vocabulary(owned(terms), most)
}

#[test]
fn invitees_join_the_vocabulary_as_they_are_said() {
    let long = "A".repeat(51);
    let invitees = [
        "Kathryn Oduya",
        "Ann Lee",
        "김서윤/영업팀",
        "박도현(Dan)",
        "Novak, Siobhan",
        "jdoe",
        "Room 4",
        &long,
    ];
    assert_eq!(
        vocabulary(&["Kubernetes", "김서윤"], &invitees, 100),
        [
            "Kubernetes",
            "김서윤",
            "Kathryn Oduya",
            "Ann Lee",
            "박도현",
            "Novak",
            "Siobhan",
            "Kathryn"
        ]
    );
}

#[test]
fn invitees_never_push_out_a_workspaces_terms() {
    let invitees = ["Kathryn Oduya", "김서윤"];
    assert_eq!(vocabulary(&["a", "b"], &invitees, 3), ["a", "b", "Kathryn Oduya"]);
    assert_eq!(vocabulary(&["a", "b"], &invitees, 2), ["a", "b"]);
}
