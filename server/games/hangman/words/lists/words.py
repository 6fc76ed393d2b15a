"""From a list's entries to the words that are kept, each with its fair clues."""

from collections.abc import Container, Sequence

from server.files.previews import Item
from server.games.hangman.words.book import MAX_PHRASES, Findings
from server.games.hangman.words.forms import Spoilers
from server.games.hangman.words.junk import why_banned
from server.games.hangman.words.languages import Language
from server.games.hangman.words.letters import MAX_LENGTH, core, fold, is_word, lower, runs
from server.games.hangman.words.lists.table import Entry
from server.games.hangman.words.lists.terms import bare
from server.games.hangman.words.tips import GAP, with_gaps

_LONGEST_CLUE = 300
_NOT_A_WORD = f"a word has 2 to {MAX_LENGTH} letters, and no underscore"


def list_words(entries: Sequence[Entry], language: Language, allowed: Container[str]) -> Findings:
    spoilers, found = Spoilers(language), Findings()
    for entry in entries:
        word = lower(bare(entry.head), language.code)
        if not is_word(word):
            shown = entry.head[:_LONGEST_CLUE]
            found.left_out.append(Item(word, entry.line, (shown,), entry.doubt or _NOT_A_WORD))
        elif word not in allowed and (reason := entry.doubt or why_banned(word, language)):
            found.left_out.append(Item(word, entry.line, (entry.head,), reason, allowable=True))
        else:
            found.lines.setdefault(word, entry.line)
            fair = found.words.setdefault(word, ())
            for clue in entry.clues[: 2 * MAX_PHRASES]:
                if fault := _fault(word, clue, spoilers, language, allowed):
                    found.notes[word] = f"A clue is left out: {fault}."
                elif clue not in fair and len(fair) < MAX_PHRASES:
                    found.words[word] = fair = (*fair, clue)
    return found


def _fault(
    word: str, clue: str, spoilers: Spoilers, language: Language, allowed: Container[str]
) -> str | None:
    if len(clue) > _LONGEST_CLUE:
        return f"it is over {_LONGEST_CLUE} characters long"
    masked = with_gaps(clue, word, language.code).replace(GAP, " ")
    others = [other for run in runs(masked) if (other := lower(core(run), language.code))]
    if any(other not in allowed and why_banned(other, language) for other in others):
        return "it has a blocked word, a roman numeral or an address"
    # One word of a term may well be in its clue.
    is_spoiled = fold(word) in fold(masked) if " " in word else spoilers.gives_away(word, others)
    return "it gives the word away" if is_spoiled or not others else None
