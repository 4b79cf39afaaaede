//! English words.

use super::word_list::WordList;

/// Frequent in English and rare in other languages.
pub static HALLMARKS: WordList =
    WordList::new("the and that this we you it of with have is to yeah uh think our they what");

pub static FILLERS: WordList =
    WordList::new("um umm uhm uh uhh er erm ah eh oh hm hmm mm mmm mhm mm-hmm mm-hm uh-huh");
pub static BACKCHANNELS: WordList = WordList::new("yeah yep yes okay ok kay right alright so");
/// Fillers when a comma parts them from the rest of the sentence.
pub static OPENERS: WordList = WordList::new(
    "so well okay ok yeah yep yes right alright now anyway actually like also then great good \
     cool fine next look sorry thanks",
);
/// Left at the end by a speaker who trailed off.
pub static LOOSE_ENDS: WordList = WordList::new("and but or because");
/// After these, "you know" is meant.
pub static BEFORE_YOU_KNOW: WordList = WordList::new("as do did don't if let what than");
/// After these, "you know" is a filler even without commas.
pub static PREPOSITIONS: WordList = WordList::new("of on to for with in at about like");
/// Before these, "you know" is a filler even without commas.
pub static AFTER_FILLER: WordList =
    WordList::new("um uh like and but so just a an it's that's i we you maybe to");
/// After these, "kind of" is a filler.
pub static BEFORE_KIND_OF: WordList =
    WordList::new("is are was were be it's that's they're we're i'm just to and very can");

pub static TITLES: WordList = WordList::new("mr mrs ms dr prof st vs e.g i.e approx");
pub static NEVER_LAST: WordList = WordList::new("the a an and or our your their my because");
static RARELY_LAST: WordList = WordList::new(
    "to of for with on in at by from into about as than but if whether is are was were will \
     would should could can be have has i we they i'll we'll you'll i'm we're gonna wanna very \
     some every next before until decided agreed let's please um uh",
);
pub static RARELY_FIRST: WordList = WordList::new(
    "to of for with on in at by from into about than which until before because will tomorrow",
);
pub static CLAUSE_LINKS: WordList = WordList::new("and but so okay then also now");
pub static SUBJECTS: WordList =
    WordList::new("i we you they he she it there that this then um uh so let");
/// A sentence that starts with one of these depends on the one before.
pub static LEANS_BACK: WordList = WordList::new(
    "because cause which or like that that's it it's they they're he he's she she's those no \
     what then not",
);

/// A statement that starts with one of these has lost its subject, or only points at it.
pub static NO_SUBJECT: WordList = WordList::new(
    "is are was were be been will would gonna gotta got have has make supposed especially nope yes \
     can better maybe think remember this these it'd",
);
/// Left in a sentence, these show that it was put together as it was spoken.
pub static CHAT: WordList =
    WordList::new("yeah okay sorta kinda whatever dunno stuff anyway guys sorry whoops oops");

/// With no comma to follow, a sentence that starts with one of these has lost its main clause.
pub static SUBORDINATE: WordList =
    WordList::new("because cause which whereas although whether than to");

/// Said at a sentence's end, and adding nothing to it.
pub const VAGUE_ENDS: [&str; 16] = [
    "or something like that",
    "and things like that",
    "and stuff like that",
    "that kind of thing",
    "that sort of thing",
    "something like that",
    "things like that",
    "stuff like that",
    "or something",
    "or whatever",
    "and stuff",
    "you know",
    "so that's",
    "kinda thing",
    "i mean",
    "huh",
];

/// Chat is full of these, and reports are not.
pub static PERSONAL: WordList = WordList::new(
    "i i'm i've i'd i'll me my you you're you've your he she it it's that's just like don't",
);

pub static WEEKDAYS: WordList =
    WordList::new("monday tuesday wednesday thursday friday saturday sunday");
pub static NUMBERS: WordList = WordList::new(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
     sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety \
     hundred thousand million billion",
);

/// Words that say nothing of the subject.
pub static COMMON: WordList = WordList::new(
    "a able about above absolutely actually after again against ago agree agreed ahead all almost \
     along already also although always am an and another any anybody anyone anything anyway \
     anywhere are around as ask at away back bad basically be because become been before being \
     best better between big bit both but by bye came can cannot cause certain certainly come \
     comes coming cool could couple course decide decided decision definitely did different do \
     does doing done down dunno during each either else enough especially etc even ever every \
     everybody everyone everything exactly example fact fairly far feel few find fine first for \
     from get gets getting give given go goes going gone gonna good got gotta great guess guys \
     had has have having he hello her here hey hi him his how however i if in indeed instead \
     interesting into is it its itself just keep kind kinda know last least less let like likely \
     little look looking looks lot lots made make makes making many may maybe me mean means might \
     mine more most much must my myself need needs never next nice no nobody nope nor not nothing \
     now obviously of off often on once one ones only onto or other others otherwise our \
     ourselves out over own part people per perhaps please point possible possibly pretty probably put \
     quite rather real really recap said same say saying says see seem seems seen sense shall she \
     should since some somebody somehow someone something sometimes somewhere sorry sort sounds \
     still stuff such suppose supposed sure take taking talk talked talking tell than thank \
     thanks that the their them themselves then there these they thing things think thinking this \
     those though thought through time to together too took totally true try trying under until \
     up us usually very wanna want wanted wants was way we well went were what whatever when \
     where whereas whether which while who whole why will with within without would wow yet you \
     your yours yourself",
);

/// Whether a sentence that stops at this word is unfinished.
pub fn is_dangling(word: &str) -> bool {
    NEVER_LAST.has(word) || RARELY_LAST.has(word)
}

/// Whether a sentence that ends in this word was broken off, whatever its punctuation.
pub fn is_left_hanging(word: &str) -> bool {
    static HANGING: WordList =
        WordList::new("that's it's there's i'm we're you're i we they i'll we'll gonna very so");
    NEVER_LAST.has(word) || HANGING.has(word)
}

/// Whether a sentence that starts with this word is likely to start with its subject.
pub fn opens_subject(word: &str) -> bool {
    matches!(word, "the" | "our" | "their" | "this" | "these" | "most" | "all" | "every" | "each")
}

/// Whether the word is a subject or a verb, which a mere list of words lacks.
pub fn shows_clause(word: &str) -> bool {
    static SIGNS: WordList = WordList::new(
        "i we you they he she it there is are was were has have had do does did will would can \
         could should must may might need needs want wants find say says think use rose fell grew \
         went came took made found got",
    );
    SIGNS.has(word) || word.contains('\'') || word.len() > 4 && word.ends_with("ed")
}

pub fn negates(word: &str) -> bool {
    matches!(word, "not" | "never" | "against") || word.ends_with("n't")
}

/// Whether this is the broken-off start of a word, such as "th".
pub fn is_fragment(text: &str) -> bool {
    let is_consonant = |c: char| c.is_ascii_lowercase() && !"aeioux".contains(c);
    matches!(text.len(), 1 | 2)
        && text.chars().all(is_consonant)
        && !matches!(text, "by" | "my" | "tv" | "pm" | "vs" | "ms" | "kg" | "km" | "cm" | "mm")
}

/// Whether no sentence has these two words running, so that the speaker must have started over.
pub fn is_restart(word: &str, next: &str) -> bool {
    static STARTS: WordList =
        WordList::new("i we they it's that's i'm we're you're there's we'll i'll the a an");
    static UNFINISHED: WordList =
        WordList::new("the a an our your my i we they i'm we're we'll i'll");
    UNFINISHED.has(word) && (STARTS.has(next) || matches!(next, "you" | "it" | "and" | "to" | "of"))
        || matches!(word, "it's" | "that's" | "to" | "of")
            && STARTS.has(next)
            && !NEVER_LAST.has(next)
}
