use crate::{assert_each_gives, minutes, texts};

#[test]
fn two_sentences_make_whole_minutes() {
    let minutes = minutes(&["We decided to ship on Friday. Mina will send the report tomorrow."]);
    assert_eq!(
        texts(&minutes.summary),
        ["We decided to ship on Friday.", "Mina will send the report tomorrow."]
    );
    assert_eq!(texts(&minutes.decisions), ["We decided to ship on Friday."]);
    assert_eq!(texts(&minutes.actions), ["Mina will send the report tomorrow."]);
}

#[test]
fn decisions_are_found() {
    assert_each_gives(
        (1, 0),
        "We've agreed to keep the phone line.
        We decided not to charge for parking.
        No, we decided to close the warehouse.
        After a long debate, the board approved the new budget.
        It was agreed that the office closes in August.
        The final decision is to use Postgres.
        Decision: the launch moves to March.
        Let's go with the blue cover.
        We'll go with the blue cover, okay?
        Okay, Postgres it is.
        The cost must stay under 90 euros.
        We’re going with the cheaper vendor.
        We'll postpone the upgrade until January.
        We have to keep the hotel under 200 dollars a night.
        We're not going to renew the lease.
        We need to be able to sell it for 40 dollars.
        From now on all invoices go through the portal.
        so we decided to move the launch to march",
    );
}

#[test]
fn actions_are_found() {
    assert_each_gives(
        (0, 1),
        "I'll draft the letter to the landlord.
        I'm going to repaint the hall next week.
        Owen's going to put together a rota.
        Dr. Okafor will order the vaccines.
        James will book the venue.
        The design team will prepare two mock-ups.
        I'll check if the supplier has stock.
        I'll send the slides tomorrow.
        I need to talk to finance this week.
        Please send your availability to Maria.
        Tom, update the roadmap by Thursday.
        Action item for Lena: renew the domain.
        sam will update the alerts tomorrow",
    );
}

#[test]
fn questions_negations_and_hypotheticals_are_kept_out() {
    assert_each_gives(
        (0, 0),
        "Should we ship on Friday?
        have we decided to ship on friday
        Who will send the report tomorrow?
        Can you send the report tomorrow?
        We haven't decided on the vendor.
        Last week we decided to paint the hall.
        We already decided that at the previous meeting.
        We never agreed to that price.
        Tom knows which one we are going to use.
        I think we'll go with oak.
        Nothing has been decided about parking.
        We need to decide on the venue.
        I don't think we agreed to the discount.
        I won't send the report tomorrow.
        I will not send the report tomorrow.
        Nobody will send the report tomorrow.
        If we decided to ship on Friday, support would suffer.
        Once the budget is approved, things get easier.
        Maybe we'll go with the cheaper vendor.
        I'll call the bank tomorrow if I have time.
        We should hire a receptionist.
        I'll probably send the report tomorrow.",
    );
}

#[test]
fn procedure_and_forecasts_are_kept_out() {
    assert_each_gives(
        (0, 0),
        "I'll just show the next slide.
        I'll share my screen.
        Let's go for the two presentations.
        I'll write down oak chairs.
        We'll look into that later.
        I'll ask Tom to present the plan.
        We will sell more.
        I'll finish up with the plan.
        Let me show the tools we are going to use.
        Let's move on to the budget.
        Then we'll move into the project plan.
        Today we're going to focus on hiring.
        We'll keep an eye on the numbers.
        I'll ask you a question about pricing.
        I'll see you tomorrow.
        I'll talk to you tomorrow.
        I'll join late tomorrow.
        I'll take that back to my desk.
        I'll be able to relax tomorrow.
        I'll be on holiday next week.
        The system will send a reminder.
        Patients will call the front desk.
        People will ask about the cafe.
        It will rain on Saturday.",
    );
}

#[test]
fn a_sentence_with_a_decision_and_an_action_is_in_both_sections() {
    assert_each_gives((1, 1), "We decided to ship on Friday, and Mina will send the report.");
}

#[test]
fn a_proposal_or_request_counts_once_it_is_accepted() {
    let minutes = minutes(&[
        "We should hire a receptionist.",
        "Agreed.",
        "We should drop the newsletter.",
        "No, readers love it.",
        "Tom, can you post the advert?",
        "Sure.",
    ]);
    assert_eq!(texts(&minutes.decisions), ["We should hire a receptionist. Agreed."]);
    assert_eq!(texts(&minutes.actions), ["Tom, can you post the advert? Sure."]);
    assert_eq!(minutes.actions[0].rows.len(), 2);
}

#[test]
fn a_promise_to_do_that_quotes_what_that_is() {
    let minutes = minutes(&["Someone needs to book the hall.", "Okay.", "I'll take that."]);
    assert_eq!(texts(&minutes.actions), ["Someone needs to book the hall. I'll take that."]);
}

#[test]
fn a_repeat_is_listed_once_but_a_like_task_is_kept() {
    let minutes = minutes(&[
        "I'll send the report tomorrow.",
        "I'll send the invoice tomorrow.",
        "So, Mina will send the report tomorrow.",
    ]);
    assert_eq!(
        texts(&minutes.actions),
        ["I'll send the invoice tomorrow.", "Mina will send the report tomorrow."]
    );
}

#[test]
fn a_reversal_is_not_taken_for_a_repeat() {
    let minutes = minutes(&["We decided to ship on Friday.", "We decided not to ship on Friday."]);
    assert_eq!(minutes.decisions.len(), 2);
}
