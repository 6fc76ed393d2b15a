import pytest

from server.games.hangman.words.reader import read_word_file
from tests.support.word_files import STORY, phrases_of, story_with, words_of


def test_a_word_loses_its_outer_punctuation_and_keeps_its_inner():
    words = story_with(
        "“At four o’clock,” said the «porter», _quietly_, “the r2d2 robot wore a daisy-chain.”",
        "It was a kettle—a copper one--that sang on the stove (loudly).",
        "She felt rather _un_happy about the matter for the whole evening.",
    )
    expected = {"o’clock", "porter", "quietly", "r2d2", "daisy-chain", "kettle", "copper", "loudly"}
    assert expected <= words.keys()
    assert not [word for word in words if "_" in word or "—" in word or "--" in word]
    assert not [phrase for phrase in phrases_of(words) if "_" in phrase]


def test_names_and_function_words_wait_for_better_words():
    words = story_with("Marigold said that she didn't walk to Tiverton with Mrs. Long on Sunday.")
    assert "walk" in words
    assert not {"marigold", "tiverton", "long", "mrs", "the", "of", "didn't"} & words.keys()
    assert words_of("And so it was that he and she were with us.").keys() >= {"and", "were"}


def test_a_word_is_not_tipped_by_its_use_as_a_name():
    common = "The road to the coast was long and very dusty."
    assert story_with("Everybody waited for Mrs. Long to pour the tea.", common)["long"] == (
        common,
    )


def test_german_nouns_are_not_names():
    book = read_word_file(
        (
            "Am Morgen trug Wendelin den schweren Koffer über die Straße. "
            "Dann sah Wendelin, dass der Hund mit Hunger vor der Tür lag. "
            "»Es ist schon spät«, sagte Wendelin, und die Katze von Frau Okonek ging mit Anna fort."
        ).encode("latin-1")
    )
    assert (book.language, book.encoding) == ("de", "windows-1252")
    assert {"koffer", "straße", "hund", "hunger", "katze"} <= book.words.keys()
    assert not {"wendelin", "okonek", "anna", "und", "der"} & book.words.keys()
    assert book.alphabet == "abcdefghijklmnopqrstuvwxyzß"


@pytest.mark.parametrize(
    ("text", "language", "word", "letter"),
    [
        ("Утром он вышел на берег, и в небе была большая туча.", "ru", "берег", "я"),
        ("Le matin, il est allé à la rivière avec son chien et sa sœur.", "fr", "rivière", "œ"),
        ("Por la mañana el niño fue al río con su perro y no volvió.", "es", "mañana", "z"),
        ("Το πρωί ο ψαράς κατέβηκε στη θάλασσα με τη βάρκα του.", "und", "θάλασσα", "ω"),
        ("בבוקר הלך הדייג הזקן אל הים עם הסירה הקטנה שלו.", "und", "הדייג", "ג"),
        ("सुबह बूढ़ा मछुआरा अपनी छोटी नाव लेकर समुद्र की ओर गया।", "und", "मछुआरा", "म"),
    ],
    ids=["ru", "fr", "es", "el", "he", "hi"],
)
def test_any_alphabet_plays(text, language, word, letter):
    book = read_word_file(text.encode())
    assert (book.language, book.words[word]) == (language, (text,))
    assert letter in book.alphabet


@pytest.mark.parametrize(
    "junk", ["XIV", "xii", "www.example.org", "ada@example.org", "http://example.org/a", "niggers"]
)
def test_junk_is_neither_dealt_nor_shown(junk):
    words = story_with(
        f"The lion found {junk} written on the wall.", "Now mix the flour with water."
    )
    assert junk.lower() not in words
    assert not [phrase for phrase in phrases_of(words) if junk in phrase]
    assert "mix" in words


@pytest.mark.parametrize(
    ("word", "spoiled"),
    [
        ("love", "She loved him, and love was all that she had."),
        ("love", "There was no love in that loving look of hers."),
        ("loved", "She loved him, and love was all that she had."),
        ("love", "For love of the game he bought a leather glove."),
        ("rabbit", "The rabbit ran straight down the rabbit-hole."),
        ("rabbit", "One rabbit sat on the other rabbit's tail."),
        ("mouse", "One mouse stayed behind when the mice went out."),
        ("running", "He ran to the gate and then he kept on running."),
        ("crying", "She cried for an hour and was still crying at tea."),
        ("baby", "The baby cried until all the babies were awake."),
        ("sunflower", "No flower grew as high as the sunflower did."),
        ("beauty", "Her beauty faded, but the house stayed beautiful."),
        ("cafe", "The cafe had the word café over its door."),
    ],
)
def test_no_tip_gives_the_word_away(word, spoiled):
    fair = f"Everybody talked about the {word} for a week."
    assert story_with(spoiled, fair)[word] == (fair,)


def test_tips_are_up_to_five_different_whole_sentences():
    sentences = [f"On day {n} Mr. Ash and Dr. J. Birch watched the otter swim." for n in range(8)]
    rambling = "The otter went " + "on and on and " * 30 + "home."
    words = story_with(rambling, "An otter!", sentences[0], " ".join(sentences))
    assert words["otter"] == tuple(sentences[:5])


def test_speech_keeps_its_tag_and_loses_a_stray_quotation_mark():
    words = story_with(
        '"Where is my umbrella?" asked the tailor.',
        '"The ferry leaves at noon from the quay. We must hurry if we want good seats."',
    )
    assert words["umbrella"] == ('"Where is my umbrella?" asked the tailor.',)
    assert words["ferry"] == ("The ferry leaves at noon from the quay.",)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_wrapped_lines_are_joined(line_end):
    lines = [
        "The keeper of the lighthouse climbed the winding stair-",
        "case every evening, and then he waved his lantern at the",
        "passing ships. Below the staircase his cat was asleep.",
    ]
    assert words_of(line_end.join(lines))["lantern"] == (
        "The keeper of the lighthouse climbed the winding staircase every evening, "
        "and then he waved his lantern at the passing ships.",
    )


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "heading",
    [
        "CHAPTER IV. The Zebra Sends a Letter",
        "Chapter 2: in which a zebra is seen at the market.",
        "XII. In which a zebra is seen at the market.",
        "The Zebra Goes to the Market on Monday",
        "THE ZEBRA GOES TO THE MARKET ON MONDAY.",
        "Contents\n1. How the zebra came to be at the market.\n2. The zebra returns ..... 12",
        "[Illustration: A zebra stands in the market square.]",
    ],
)
def test_headings_and_contents_are_left_out(heading, gap):
    assert words_of(heading + gap + STORY) == words_of(STORY)


def test_titles_under_chapter_labels_are_left_out():
    chapter = (
        "CHAPTER {}\n\nIn which a zebra is seen at the market.\n\n"
        + STORY.replace("\n", "\n\n") * 2
    )
    assert words_of("".join(map(chapter.format, ["I", "II", "III"]))) == words_of(STORY)


def test_a_first_sentence_is_not_taken_for_a_title():
    assert words_of("CHAPTER I\n\n" + STORY.replace("\n", "\n\n")) == words_of(STORY)


def test_files_without_capitals_or_full_stops_still_play():
    assert "lion" in words_of(STORY.upper())
    assert words_of(STORY.lower().replace(".", "\n"))["lion"]
    assert words_of("lion tiger zebra otter").keys() == {"lion", "tiger", "zebra", "otter"}


def test_invisible_characters_and_decomposed_accents_are_cleaned():
    words = story_with(
        "The wait\u00ader at the cafe\u0301 brought a \ufb01ne\x1b lobster\u00a0salad."
    )
    assert words["café"] == ("The waiter at the café brought a fine lobster salad.",)
