"""The words of a book, each with the sentences that make fair tips for it."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from server.files.previews import Item
from server.games.hangman.words.book import MAX_PHRASES, Findings
from server.games.hangman.words.forms import Spoilers
from server.games.hangman.words.junk import is_dull, why_banned
from server.games.hangman.words.languages import Language, known_nouns
from server.games.hangman.words.letters import is_word, runs, script_of
from server.games.hangman.words.names import NameFinder, Token, token_for
from server.games.hangman.words.paragraphs import running_text
from server.games.hangman.words.sentences import awkwardness, is_whole, split_sentences, tidy

# A text with fewer words than this can't afford to be strict about its sentences.
_SMALL_TEXT = 100
_ROUGH_TIP_LENGTHS = range(20, 261)
_SESSION = 10


class _Sentence(NamedTuple):
    text: str
    words: tuple[str, ...]
    used_as_names: tuple[str, ...]


def prose_words(text: str, language: Language, allowed: Container[str] = ()) -> Findings:
    """`allowed` words are kept though they are blocked, or are names or function words."""
    names = NameFinder(language)
    sentences, counts = _read(running_text(text, language), language, names)
    reasons = {word: why_banned(word, language) for word in counts if word not in allowed}
    banned = {word: reason for word, reason in reasons.items() if reason}
    playable = [word for word in counts if word not in banned and is_word(word)]
    poor = _poor_words(playable, counts, names, language)
    wanted = [word for word in playable if word not in poor or word in allowed] or playable

    unfit = {*banned, *(word for word in counts if "_" in word)}
    usable = [sentence for sentence in sentences if unfit.isdisjoint(sentence.words)]
    usable.sort(key=lambda sentence: awkwardness(sentence.text))
    spoilers = Spoilers(language)
    tips: dict[str, list[str]] = {word: [] for word in wanted}
    _add_tips(tips, (sentence for sentence in usable if is_whole(sentence.text)), spoilers)
    if sum(map(bool, tips.values())) < _SMALL_TEXT:
        _add_tips({word: found for word, found in tips.items() if not found}, usable, spoilers)
    is_short = sum(map(bool, tips.values())) < _SESSION
    kept = {w: tuple(found) for w, found in tips.items() if found or is_short or w in allowed}
    passed_over = sorted(word for word in playable if word not in kept)
    left_out = {**banned, **{word: poor.get(word, "it has no fair tip") for word in passed_over}}
    return Findings(
        kept,
        [Item(word, None, (word,), why, True) for word, why in left_out.items() if is_word(word)],
    )


def _read(
    paragraphs: list[str], language: Language, names: NameFinder
) -> tuple[list[_Sentence], Counter[str]]:
    """The different sentences of about a tip's length, and how often each word occurs."""
    known: dict[str, Token] = {}
    counts: Counter[str] = Counter()
    sentences: dict[str, _Sentence] = {}
    for paragraph in paragraphs:
        for text in split_sentences(paragraph, language):
            tokens = [
                known.get(run) or known.setdefault(run, token_for(run, language))
                for run in runs(text)
            ]
            words = [token.word for token in tokens if token.word]
            counts.update(words)
            used_as_names = names.observe(tokens)
            if len(text) in _ROUGH_TIP_LENGTHS and len(set(words)) > 2:
                sentence = _Sentence(tidy(text), tuple(dict.fromkeys(words)), tuple(used_as_names))
                sentences.setdefault(" ".join(words), sentence)
    return list(sentences.values()), counts


def _poor_words(
    playable: list[str], counts: Counter[str], names: NameFinder, language: Language
) -> dict[str, str]:
    """Those that are dealt only if there is nothing better, each with the reason."""
    scripts = Counter(script_of(word[0]) for word in playable)
    total = counts.total()

    def is_foreign(word: str) -> bool:
        return scripts[script_of(word[0])] * 10 < len(playable)

    def is_scrap(word: str) -> bool:
        """In a long book, two letters that hardly recur are a cry, or a bit of Latin."""
        is_rare = len(word) == 2 and counts[word] * 20_000 < total
        return is_rare and word not in known_nouns(language.code)

    def is_commonplace(word: str) -> bool:
        """With no list of a language's function words, its commonest short words stand in."""
        return not language.function_words and len(word) <= 4 and counts[word] > max(8, total / 500)

    def reason(word: str) -> str | None:
        if is_dull(word, language) or is_commonplace(word):
            return "it is a function word or a short form"
        if is_foreign(word) or is_scrap(word):
            return "it seems to be from another language"
        return "it is a name" if names.is_name(word) else None

    return {word: why for word in playable if (why := reason(word))}


def _add_tips(
    tips: dict[str, list[str]], sentences: Iterable[_Sentence], spoilers: Spoilers
) -> None:
    for text, words, used_as_names in sentences:
        for word in words:
            found = tips.get(word)
            if found is None or len(found) == MAX_PHRASES or word in used_as_names:
                continue
            if not spoilers.gives_away(word, words):
                found.append(text)
