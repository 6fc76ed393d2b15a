"""What a manager, or `check-words`, is shown of a word file."""

from server.files.previews import Contents, Item
from server.games.hangman.deck.deck import Deck
from server.games.hangman.deck.pools import Pools
from server.games.hangman.words.reader import WordFile

_MOST_NOTES = 50


def contents_of(file: WordFile, deck: Deck, pools: Pools) -> Contents:
    """A list's words stay in its order."""
    found = file.findings
    with_tips = {deck.words[number] for number in range(len(deck.words)) if deck.tips[number]}

    def item(word: str) -> Item:
        tips = file.book.words[word] or (deck.phrases_of(word) if word in with_tips else ())
        note = found.notes.get(word)
        if word in pools.blocked_words:
            note = "It is not dealt while it is on the managers' blocklist."
        elif not tips:
            note = f"{note or ''} It has no tip, so players guess it from its letters.".lstrip()
        elif not file.book.words[word]:
            note = f"{note or ''} The tip is the dictionary's.".lstrip()
        return Item(word, found.lines.get(word), (word, " / ".join(tips[:2])), note=note)

    taken = list(map(item, found.words if deck.is_list else file.book.words))
    return Contents(file.book.encoding, ("Word", "Tips"), taken, found.left_out, file.choices)


def remarks_on(file: WordFile) -> list[str]:
    """The first things that were left out of a list, as lines of text."""
    if not file.book.is_list:
        return []
    left_out, notes = file.findings.left_out, file.findings.notes
    rows = [item.row() for item in left_out[:_MOST_NOTES]]
    lines = [f'Line {row.line}: "{row.cells[0][:60]}" is left out: {row.reason}.' for row in rows]
    lines += [f'"{word}": {note}' for word, note in list(notes.items())[: _MOST_NOTES - len(lines)]]
    if more := len(left_out) + len(notes) - len(lines):
        lines.append(f"And {more:,} more.")
    return ["", *lines] if lines else []
