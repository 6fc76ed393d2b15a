from itertools import product

import pytest

from protocol.errors import Refusal
from protocol.previews import Reading
from server.games.hangman.words.reader import examine, read_word_file
from tests.support.word_files import words_of

SPELLINGS = ["because", "the", "Wednesday", "don't", "mix", "co-operate", "Paris", "of"]
CLUES = {"lion": "A big cat, with a mane", "tea": "We drink tea at four.", "owl": "It hoots"}


@pytest.mark.parametrize(
    "layout",
    [
        lambda words: "\n".join(words),
        lambda words: "\r\n\r\n".join(f"  {word} " for word in words),
        lambda words: "Week 3 spellings\n\n" + "\n".join(words),
        lambda words: "Spellings:\n" + "\n".join(f"- {word}" for word in words),
        lambda words: "\n".join(f"{n}. {word}" for n, word in enumerate(words, 1)),
        lambda words: "Word\n" + "\n".join(f'"{word}"' for word in words),
        lambda words: "\n".join(f"{word},," for word in words),
        lambda words: ", ".join(words),
        lambda words: "; ".join(words) + ".",
        lambda words: "  ".join(f"{n}) {word}" for n, word in enumerate(words, 1)),
        lambda words: "Name: ______  Date: ______\n" + "\n".join(f"{w} ________" for w in words),
        lambda words: "# Autumn\n" + "\n".join(f"* **{word}**" for word in words),
        lambda words: "\n".join(f"{n}\t{word}" for n, word in enumerate(words, 1)),
        lambda words: "Please learn these by Friday.\n" + "\n".join(words),
    ],
)
def test_every_word_of_a_plain_list_is_dealt(layout):
    book = read_word_file(layout(SPELLINGS).encode())
    assert book.is_list
    assert book.words == {word.lower(): () for word in SPELLINGS}
    assert book.alphabet == "abcdefghijklmnopqrstuvwxyz"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{0}\t{1}"),
        ("", "{0}: {1}"),
        ("", "{0} - {1}"),
        ("", "{0} — {1}"),
        ("", "{0} = {1}"),
        ("", "{0} | {1}"),
        ("", "{0}    {1}"),
        ("", "{0} ({1})"),
        ("", "{0},{1}"),
        ("", "{0}, {1}"),
        ("", '"{0}","{1}"'),
        ("", '{0}, "{1}"'),
        ("", "7;{0};{1}"),
        ("word,clue\n", '{0},"{1}"'),
        ("sep=;\nAnimals;\n;\nWORD;Sentence\n", "{0};{1}"),
        ("Front\tBack\n", "{0}\t{1}"),
        ("Creature;What it is\n", "{0};{1}"),
        ("Term,Week,Word,Meaning\n", 'Autumn,Week 1,{0},"{1}"'),
        ("| Word | Clue |\n|---|---|\n", "| {0} | {1} |"),
        ("", '"{1}",{0}'),
        ("Animals\n\n", "• {0} – {1}"),
        (
            "#separator:tab\n#html:true\n#deck column:1\n#tags column:4\n",
            "Zoo\t<b>{0}</b>\t{1}<br>\tnew",
        ),
        ("#separator:Semicolon\n", '{0}[sound:a.mp3];"{1}&nbsp;"'),
        ("No.,Definition,Level,Word\n", '3,"{1}",easy,{0}'),
    ],
)
def test_clues_are_read_however_they_are_set_beside_the_word(header, row):
    text = header + "\n".join(row.format(word, clue) for word, clue in CLUES.items())
    assert words_of(text) == {word: (clue,) for word, clue in CLUES.items()}


def test_some_words_may_have_several_clues_and_others_none():
    words = words_of("owl,It hoots,It hunts at night\nfox\nowl,A wise bird\nhen,\n")
    assert words == {"owl": ("It hoots", "It hunts at night", "A wise bird"), "fox": (), "hen": ()}


def test_columns_of_words_are_words_unless_they_describe():
    assert words_of("owl,fox,hen\nbee,cat,dog").keys() == {"owl", "fox", "hen", "bee", "cat", "dog"}
    assert words_of("owl,noun,easy\nfox,noun,easy\nrun,verb,easy").keys() == {"owl", "fox", "run"}


def test_one_word_is_a_list():
    assert words_of("lion") == {"lion": ()}
    assert words_of("lion\tThe lion roared at us.") == {"lion": ("The lion roared at us.",)}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Monday: knee, knock, knife", "knee knock knife"),
        (
            "Monday: knee, knock\nwrap, wrist\nTuesday - gnat; gnaw",
            "knee knock wrap wrist gnat gnaw",
        ),
        ('sep=,\n"Monday: knee"," knock",\n"Tuesday: wrap, wrist"', "knee knock wrap wrist"),
        ("Week, Word 1, Word 2\nWeek 1, knee, knock", "knee knock"),
        ("knee\nknock\nknife\nTest on Friday", "knee knock knife"),
        ("```txt\nknee\nknock\n```", "knee knock"),
        ("Monday: knee, knock\nlion: A big cat", "knee knock lion"),
        ("knee, knock, knife\nlion - big cat", "knee knock knife lion"),
        ("Mon: knee, knock\nTue: wrap", "knee knock wrap"),
        ("apple, banana\ncherry, grape", "apple banana cherry grape"),
        ("chien, dog\nlapin, rabbit", "chien lapin"),
        ("Week 1: knee knock knife\nWeek 2: wrap", "knee knock knife wrap"),
        ("Animals: cat, dog, fox\nFruit: fig, pear, plum", "cat dog fox fig pear plum"),
        ("Monday\nknee\nknock\nTuesday\nwrap\nwrist", "knee knock wrap wrist"),
        ("Monday\nTuesday\nWednesday", "monday tuesday wednesday"),
        ("February\nlibrary\nisland", "february library island"),
        ("Monday: lundi\nTuesday: mardi", "monday tuesday"),
        ("Animals\ncat\ndog\n\nFruit\nfig\npear", "cat dog fig pear"),
        ("Year 4 Spellings\nList A\n1. knee\n2. knock\nExtra\n3. knife", "knee knock knife"),
        ("Unit 3: Weather\nrain\nsnow", "rain snow"),
        ("1. rain   3. hail\n2. snow", "rain snow hail"),
        ("1,rain,3,hail\n2,snow,4,mist", "rain snow hail mist"),
        ("rain   snow   hail\nmist   wind", "rain snow hail mist wind"),
        ("rain snow hail mist\nwind frost storm", "rain snow hail mist wind frost storm"),
        ("Monday,Tuesday\nknee,wrap\nknock,", "knee knock wrap"),
        ("Week 1\tWeek 2\nknee\twrap\nknock\twrist", "knee knock wrap wrist"),
        ("Week 1,knee,knock\nWeek 2,wrap,wrist", "knee knock wrap wrist"),
        ("Day,Word 1,Word 2\nMon,knee,knock\nTue,wrap,wrist", "knee knock wrap wrist"),
        ("Pets,cat,It purrs\nPets,dog,It barks", "cat dog"),
        ("owl,It hoots at night,hen,It lays our eggs\nfox,It has a brush,,", "owl hen fox"),
        ("French,English\nchien,dog\nchat (m),cat", "chien chat"),
        ("sun\tour own star;moon\tit shines at night; it is round;", "sun moon"),
        ("sun,our own star\n\nmoon,it shines at night\n\n", "sun moon"),
        ('owl\t"Who, who\nhen\tIt lays\nfox\tSly" they say', "owl hen fox"),
        ("#separator:tab\nThe {{c1::otter}} swims.\t\nA {{c1::mole::pest}} digs.\t", "otter mole"),
        ("owl\nIt hoots in the night.\nhen\nIt lays our eggs.", "owl hen"),
        ("熊猫、老虎、狮子", "熊猫 老虎 狮子"),
    ],
)
def test_the_words_of_a_list_are_told_from_the_rest(text, words):
    book = read_word_file(text.encode())
    assert (book.is_list, sorted(book.words)) == (True, sorted(words.split()))


def test_one_line_may_hold_hundreds_of_words():
    words = ["".join(letters) for letters in product("bcdfg", "aeou", "nprs", "aeo")]
    words = [f"z{word}" for word in words]
    assert sorted(words_of(",".join(f'"{word}"' for word in words))) == words


@pytest.mark.parametrize("beside", ["\t", ": ", " - ", ",", ", "])
def test_a_term_may_be_of_several_words(beside):
    clues = {"a lot": "very much", "food chain": "who eats what food", "post office": "for stamps"}
    text = "\n".join(f"{term}{beside}{clue}" for term, clue in clues.items())
    assert words_of(text) == {term: (clue,) for term, clue in clues.items()}
    assert list(words_of("a lot\nas well\nthank you!")) == [
        "a lot",
        "as well",
        "thank you",
    ]


def test_what_is_left_out_has_its_line_and_reason_and_can_be_overruled():
    data = b"Week 2\nlove: She loved it\nshit\nx\nowl\nfox\n"
    found = examine(data).findings
    assert list(found.words) == ["love", "owl", "fox"]
    assert found.notes == {"love": "A clue is left out: it gives the word away."}
    assert [(item.key, item.line, item.allowable) for item in found.left_out] == [
        ("week 2", 1, True),
        ("shit", 3, True),
        ("x", 4, False),
    ]
    found = examine(data, Reading(allowed=["shit"], unticked=["Owl"])).findings
    assert list(found.words) == ["love", "shit", "fox"]
    assert (found.left_out[-1].key, found.left_out[-1].reason) == ("owl", "unticked")


@pytest.mark.parametrize(
    ("text", "choices", "words"),
    [
        (
            "chien,dog\nchat,cat",
            {"column 1": "tip", "column 2": "word"},
            {"cat": ("chat",), "dog": ("chien",)},
        ),
        ("rain\tsnow", {"column 2": "word"}, {"rain": (), "snow": ()}),
        ("rain snow\nhail", {"spaces": "words"}, {"hail": (), "rain": (), "snow": ()}),
        ("Işık\nİnek", {"language": "tr-TR"}, {"inek": (), "ışık": ()}),
        ("negro\nrojo", {"language": "es"}, {"negro": (), "rojo": ()}),
        ("the a do to today of said says", {"as": "list", "spaces": "words"}, None),
    ],
)
def test_each_guess_can_be_overruled(text, choices, words):
    file = examine(text.encode(), Reading(choices=choices))
    assert file.book.words == (words or dict.fromkeys(set(text.split()) - {"a"}, ()))
    assert choices.keys() <= {choice.name for choice in file.choices}


@pytest.mark.parametrize("choices", [{"as": "poem"}, {"language": "../en"}, {"column 1": "name"}])
def test_a_choice_that_is_not_offered_is_refused(choices):
    with pytest.raises(Refusal) as refusal:
        examine(b"owl,It hoots", Reading(choices=choices))
    assert refusal.value.code == "bad_request"


@pytest.mark.parametrize(
    "text",
    [
        "Yesterday, the old lion slept in the shade of a tree.",
        "Yesterday, the old lion slept in the shade.\nLater, a tiger came down to the river.\n"
        "Finally, the baker carried his bread home.",
        "ANNA: The old lion slept in the shade.\nBORIS: A tiger came to the river.\n" * 20,
        "One day, the old lion slept in the shade.\nAt noon, a tiger came down to the river.\n"
        "After that, the baker carried his bread home.",
        "The lion sleeps\nbeneath the tree all day long,\nand dreams of how the river used to run.",
    ],
    ids=["one", "three", "play", "clauses", "verse"],
)
def test_sentences_are_not_taken_for_a_list(text):
    book = read_word_file(text.encode())
    assert not book.is_list
    assert "lion" in book.words


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hund\nKatze\nApfel", "de"),
        ("chien\npomme\nlapin", "fr"),
        ("кот\nдом", "ru"),
        ("dog", "en"),
        ("son\nwar\ndie\nbecause\nhat", "en"),
        ("le chien\nla maison\nle pain", "fr"),
        ("kırmızı\nmavi", "tr"),
        ("kissa\nkoira\nhevonen\nlehti\nsika\ntalo", "und"),
    ],
)
def test_a_list_shows_its_language_by_its_words(text, language):
    assert read_word_file(text.encode()).language == language
