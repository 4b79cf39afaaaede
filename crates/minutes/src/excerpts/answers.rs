//! What the others say to a proposal or a request.

use super::sentence::Sentence;

/// How many sentences on an answer may come.
const REACH: usize = 5;
/// A remark with more terms of its own changes the subject.
const MAX_ASIDE_TERMS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// With the index of the sentence that does.
    Accepts(usize),
    Refuses,
    Nothing,
}

/// The first thing of any substance that another speaker says to a proposal.
pub fn to_proposal(sentences: &[Sentence], index: usize) -> Answer {
    let proposal = &sentences[index];
    for (at, reply) in replies(sentences, index) {
        let reading = &reply.reading;
        if reply.shares_speaker(proposal) {
            // "What do you think?"
            if reply.terms.all.is_empty() && !reading.objects {
                continue;
            }
        } else if reading.is_backchannel {
            continue;
        } else if reading.is_acceptance {
            return Answer::Accepts(at);
        } else if reading.objects && !proposal.terms.is_negated {
            return Answer::Refuses;
        }
        break;
    }
    Answer::Nothing
}

/// Whether another speaker takes a request on. A mere "Okay" does, unless they go on to refuse.
pub fn to_request(sentences: &[Sentence], index: usize) -> Answer {
    let request = &sentences[index];
    let is_open = request.reading.asks_anyone;
    let (mut asked, mut assent, mut has_strayed) = (request, None, false);
    for (at, reply) in replies(sentences, index) {
        let (reading, news) = (&reply.reading, reply.news_to(request));
        if reply.shares_speaker(request) || reply.adds_due_to(request) && !reading.is_promise {
            if assent.is_some() && reply.due.is_none()
                || news > MAX_ASIDE_TERMS
                || reading.settles()
            {
                break;
            }
            asked = reply;
            continue;
        }
        // "Not this week, but I'll send it on Monday."
        let is_on_subject = news <= 1 || 2 * news <= reply.undated.len();
        if reading.is_promise && if reading.declines { reply.due.is_some() } else { is_on_subject }
        {
            return Answer::Accepts(at);
        }
        if reading.declines {
            return Answer::Refuses;
        }
        // To "Who will book the hall?" only a promise is an answer.
        let is_answer = !is_open && !has_strayed;
        if reading.is_acceptance && is_answer {
            return Answer::Accepts(at);
        }
        if reading.asks_when && is_answer {
            assent = Some(at);
        } else if reading.is_backchannel {
            let is_another = reply.speaker.is_some() && request.speaker.is_some();
            let is_yes = reading.assents && is_answer && is_another && reply.follows_closely(asked);
            assent = assent.or(is_yes.then_some(at));
        } else if has_strayed || news > MAX_ASIDE_TERMS {
            break;
        } else {
            has_strayed = true;
        }
    }
    assent.map_or(Answer::Nothing, Answer::Accepts)
}

/// The sentences soon after this one, but for those that another began before it was said.
fn replies(sentences: &[Sentence], index: usize) -> impl Iterator<Item = (usize, &Sentence)> {
    let said = &sentences[index];
    let after = (index + 1..said.passage.end).map(|at| (at, &sentences[at]));
    after.filter(|(_, reply)| reply.comes_after(said)).take(REACH)
}
