"""A word's phrases as a player gets them."""

from server.games.hangman.words.letters import lower, word_spans

# No text holds it: control characters are taken out as a file is read.
GAP = "\0"


def with_gaps(phrase: str, word: str, language: str = "") -> str:
    """The phrase with a `GAP` at each place where the word, or the term of several, stands."""
    spans = word_spans(phrase)
    pieces, copied = [], 0
    for (begin, _), (_, end) in zip(spans, spans[len(word_spans(word)) - 1 :], strict=False):
        if begin >= copied and lower(phrase[begin:end], language) == word:
            pieces.append(phrase[copied:begin])
            copied = end
    return GAP.join([*pieces, phrase[copied:]])
