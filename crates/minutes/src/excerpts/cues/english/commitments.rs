//! The wording of decisions and actions in English.

use super::{talk::OPEN_REQUESTS, words};
use crate::excerpts::cues::rules::{Commitments, Rule};

pub fn rules() -> Vec<Rule> {
    let decided = words(&[
        "<group>( have| has| are)?( <also>){0,2} (decided|agreed|resolved|settled on|chosen|opted|approved|rejected|voted (to|for|against)|made (the|a) (decision|call) to)",
        "i have( <also>)? decided|^(decided|agreed) (to|that|we|on)|we( all)? agree (to|that|on)",
        "(the|our|final) (decision|verdict|consensus) (is|was) (to|that|not to|we|final)|^decision <word>",
        "(is|are|was|were|has been|have been)( <also>)? (decided|agreed|approved|settled)",
        "motion (carries|carried|passes|passed|is carried)",
        "(let us( <also>)?|we <will>) (go with|stick (with|to)|settle on|go ahead with)",
        "we are( <also>)? (going with|sticking with|going ahead with)",
    ]);
    let planned = words(&[
        "we <will> (<course>|go for)|^we (choose|go for|go with|stick with|stay with) (a|an|the)",
        "can not cost (any )?more than",
        "we (will not|are( <also>)? not going to) (use|include|offer|sell|support|renew|hire|buy|ship|launch|charge|bother with|be (using|including|offering|selling|supporting))",
        "we are( <also>)? (dropping|cancell?ing|postponing|keeping the|switching to|aiming (to|for|at)|scrapping)",
        "(from now on|going forward) (we|all|every|everyone)",
        "(price|budget|deadline|launch|release|date|venue) (<will> be|is (set|fixed)|stays|moves to|is moved to)",
        "we <must> (be able to )?(sell|price|charge|cap|keep|produce|spend)( <word>){0,6} (for|at|under|below)( <word>){0,4} <amount>",
        "we do not want( <word>){1,5} more than( <word>){0,2} <amount>",
        "(will|is going to) only be (used|sold|offered|available|open|for)|is only going to be for",
        "(let us|we <will>|we are)( <also>)? (mov|push|chang|mak|do|us|hold|switch)(e|ing)?( <word>){1,8} instead",
        "we are( <also>)? (moving|pushing|changing)( <word>){1,6} to (the )?(<day>|<month>)",
        "we (will not|are( <also>)? not going to)( <word>){1,8} after all|we <will>( <word>){1,8} after all$",
        "let us( <also>)? (drop|cancel|postpone|scrap|go for|ship|launch|switch to)",
        "(let us( <also>)?|we <will>) (move|push|hold|have|run|do|set|open|start)( <word>){1,5} (to|on|for) (the )?(<day>|<month>|<word>(st|nd|rd|th) of <month>)",
        "^((?-i:[A-Z])<word>|<amount>|(the|option|plan)( <word>){1,2}) it is( then)?$",
        "we (want|aim|plan) to (sell|price)( <word>){1,4} (for|at)( <word>){0,2} <amount>",
        "(cost|costs|price|budget) (<must>|should|can not|may not) ((not )?be (maximal|at most|under|below|(no )?more than)|stay (under|below)|(not )?exceed)( <word>){0,2} <amount>",
        "(selling price|(profit|sales|revenue) (aim|goal|target))( is| will be| of)?( about| around)?( <word>)? <amount>",
    ]);
    let proposed = words(&[
        "^(<word> ){0,3}(let us( <also>)?|we should|i (propose|suggest|say)( that)? we|(how about|why do not|shall) we) (<course>|go with|go for|make|do|send|add|set|put|try|hold|give|run|open|stick)",
    ]);
    let assigned = words(&[
        "action (item|point)s? (is|for|on|here)|^action (item|point) <word>|(take|have) (an|the|that) action",
    ]);
    let promised = words(&[
        "(i|you|<owner>) <will> (have to |need to |try (to|and) |see if i can |go ahead and |make sure to )?<task>",
        "(i|<owner>) <will> (take|do) (that|it|this one)|^leave (it|that) (with|to) me",
        "<name> <will> (run|lead|bring|present|build|do the|look at|be the owner)",
        "i can take (on |over )?the|i <will> take (on|over) the|we <will> have to (investigate|look into|find out)",
        "we <will> (follow up|get back to|look into|reach out|investigate|circulate|draft|contact)",
        "(i|we) (want|need|would like) (you|<name>) to <task>|please <task>",
        "<owner> (agreed|volunteered|offered|promised) to|your (job|task) (is|will be) to",
    ]);
    let due = words(&[
        "i can (have|get)( <word>){1,4} (ready|done)",
        "i <will> [a-z]{3,}",
        "<name> is (writing|handling|preparing|drafting|sending|working on|taking care of)",
        "(i|<owner>) <will> (do|have|get|take|make|share|run|bring|add|put|look|pull|give|tell|meet|try|start|deliver|present|pick|build|deploy|merge|pay|print|sign|visit|complete|<course>)",
        "((^<word>|(and|so|then) <word>|we|you) <will>|(i|we|you|<owner>)( <also>)? <must>|i can|let me|<owner> (to|should)|you should) (<task>|share|deliver|complete)",
        "^(<name> )?(please |make sure (you|to) |remember to |do not forget to )?(<task>|share) (me|us|the|a|an|your|it|them)",
    ]);
    let requested = words(&[
        "((can|could|would|will) you|think you (can|could))( please| <also>)? (<task>|take (care of|over|on)|((take|have) a )?look at|own)",
        "(would|do) you mind (send|e-?mail|writ|draft|prepar|updat|review|check|book|call|contact|order|look|follow|putt|sett|handl|arrang|organi[sz])ing|(are|would) you( be)? (able|okay|happy) to <task>",
        "^(<name> )you( <also>)? (<must>|should) <task>",
    ]);
    let requested_by =
        words(&["((can|could|would|will) you|think you (can|could))( please| <also>)? [a-z]{2,}"]);
    let required = words(&[
        "^(<word> ){0,8}(the|our|all|every) (<word> ){1,4}(<must>|(is|are) going to|will) (not )?(be <word>ed|be made|have|include|come with|support|run on|stay)",
        "our (<word> ){1,3}should (not )?(be <word>ed|have|include)",
        "we (<will>|want to) (not )?(make|build|have|put|add|stay with|leave out) (a|an|the|no|one|two|only|it)",
    ]);
    let expected = words(&[
        "(^(<word> ){0,2}you|<owner>)( <also>)? (<must>|should|<will> <must>) (<task>|think about|look at|work with|discuss)",
        "(you|<owner>) <will> (be( <also>)? (thinking about|looking at|doing|focusing on|dealing with)|look at|think about|focus on|deal with|work (with|together))",
        "<role> to <task>|i (<must>|can) (send|e-?mail|write up|draft|prepare|look into|find out|follow up)",
        "i <will> (put|attach|add|copy)( <word>){1,4} (in|to)( <word>){1,3} e-?mail|you <will> try to find",
        "next steps? (is|are|will be) to",
    ]);
    Commitments {
        required,
        decided,
        planned,
        proposed,
        expected,
        assigned,
        promised,
        due,
        requested,
        requested_by,
        open_request: words(OPEN_REQUESTS),
    }
    .into_rules()
}
