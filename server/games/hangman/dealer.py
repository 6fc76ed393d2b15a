"""Choosing the words of a session, a race, set work, the day and a player's practice."""

from collections.abc import Sequence
from dataclasses import replace

from protocol.errors import Code, Refusal
from protocol.hangman import NO_TIP, HangmanSettings, Lengths
from server.games.content import StoredFile
from server.games.dealing import Deal, DealContext, SoloTerms, daily_board
from server.games.hangman.deck.drawing import Round, draw, least_met, shuffled
from server.games.hangman.deck.pools import ANY_LENGTH
from server.games.hangman.levels import checked_level, level_for
from server.games.hangman.setups import Options, Pick, deal_of
from server.games.hangman.state import Mode
from server.games.hangman.uploads import WORD_FILES, Source, is_word_file, source_of
from server.games.hangman.words.letters import length_of

SESSION_WORDS = 10
MOST_IN_A_RACE = 50
MOST_IN_WORK = 1000

_DAILY_LEVEL = "medium"
_ROUNDS = "hangman.rounds"
_ROUNDS_REMEMBERED = 9
# The latest words, which a round begun after a change of file or of lengths passes over.
_SEEN = "hangman.seen"
_SEEN_REMEMBERED = 500


async def deal_session(context: DealContext, level: str | None, no_tip: bool) -> Deal:
    level, source = checked_level(level), await source_of(context)
    settings, deck = context.settings(HangmanSettings), source.deck
    lengths = settings.lengths(level)
    pools = source.pools.within(lengths, settings)
    if not any(pools):
        raise _no_word(lengths)
    name = " ".join([deck.digest, str(lengths), *(str(len(pool)) for pool in pools)])
    rounds = dict(await context.recall(_ROUNDS) or {})
    so_far = Round(*rounds.pop(name)) if name in rounds else None
    seen = (await context.recall(_SEEN) or [])[-_SEEN_REMEMBERED:]
    recent = set(seen)
    drawn = draw(pools, SESSION_WORDS, context.random, so_far, lambda n: deck.words[n] in recent)
    if drawn.start:
        seen = [word for word in seen if length_of(word) not in lengths]
    seen += [deck.words[number] for number in drawn.start or drawn.rest]
    latest_rounds = [*rounds.items(), (name, list(drawn.round))][-_ROUNDS_REMEMBERED:]

    picks = [Pick(source, number, level) for number in drawn.rest + drawn.start]
    deal = deal_of(context, picks, Options(Mode.SESSION, lengths, no_tip), level.capitalize())
    return replace(deal, remember={_SEEN: seen, _ROUNDS: latest_rounds})


async def deal_race(context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
    """A chosen file needs no level, and a chosen list is raced whole if it is short enough."""
    source = await source_of(context, terms.file)
    if terms.count and terms.count > MOST_IN_A_RACE:
        raise Refusal(Code.BAD_REQUEST, f"A race has at most {MOST_IN_A_RACE} words.")
    is_whole = terms.file and source.deck.is_list and len(source.deck.words) <= MOST_IN_A_RACE
    terms = replace(
        terms,
        level=terms.level if terms.file else checked_level(terms.level),
        count=terms.count or (MOST_IN_A_RACE if is_whole else SESSION_WORDS),
    )
    return await _deal_to_many(context, source, terms, Options(Mode.RACE, limit_ms=limit_ms))


async def deal_work(context: DealContext, terms: SoloTerms) -> Deal:
    """A list is played whole, whatever its words' lengths, unless a count is given."""
    source = await source_of(context, terms.file)
    if source.deck.is_list:
        if terms.count is None and len(source.deck.words) > MOST_IN_WORK:
            message = f"That list has over {MOST_IN_WORK:,} words. Say how many of them to set."
            raise Refusal(Code.BAD_REQUEST, message)
        terms = replace(terms, level=None, count=terms.count or MOST_IN_WORK)
    return await _deal_to_many(context, source, terms, Options(Mode.WORK))


async def deal_daily(context: DealContext, day: str) -> Deal:
    """From the built-in file, so that it is the same whatever managers or groups have chosen."""
    seed = context.seed_of(day)
    source = await source_of(context, context.built_in(WORD_FILES))
    lengths = HangmanSettings().lengths(_DAILY_LEVEL)
    numbers = [numbers for length, numbers in source.deck.lengths.items() if length in lengths]
    every = range(numbers[0].start, numbers[-1].stop)
    picks = (Pick(source, shuffled([every], seed, n), _DAILY_LEVEL) for n in range(len(every)))
    pick = next((pick for pick in picks if pick.word not in source.pools.blocked_words), None)
    if pick is None:
        raise Refusal(Code.UNAVAILABLE, "Managers have blocked every word that a day can have.")
    board = daily_board(day)
    options = Options(Mode.DAILY, lengths, board=board if day == context.today else None)
    return replace(deal_of(context, [pick], options, f"Daily, {day}"), once=board)


async def deal_missed(context: DealContext, no_tip: bool) -> Deal:
    """The latest words that the player lost and has not found since, each from its own file."""
    settings, picks = context.settings(HangmanSettings), []
    for word, files in (await context.lost()).items():
        if found := await _find(context, word, [*files, *context.in_use(WORD_FILES)]):
            picks.append(Pick(*found, level_for(word, settings)))
        if len(picks) == SESSION_WORDS:
            break
    if not picks:
        raise Refusal(Code.NOT_FOUND, "You have no missed words. A word is kept when you lose it.")
    context.random.shuffle(picks)
    return deal_of(context, picks, Options(Mode.MISSED, no_tip=no_tip), "Missed words")


async def _deal_to_many(
    context: DealContext, source: Source, terms: SoloTerms, options: Options
) -> Deal:
    """With no level, words of any length are dealt, and each scores by its own."""
    settings, words = context.settings(HangmanSettings), source.deck.words
    lengths = settings.lengths(checked_level(terms.level)) if terms.level else ANY_LENGTH
    met = await context.met(terms.players) if terms.players else {}
    numbers = least_met(
        source.pools.within(lengths, settings),
        terms.count or SESSION_WORDS,
        context.random,
        lambda number: met.get(words[number], 0),
    )
    if not numbers:
        raise _no_word(lengths)
    picks = [Pick(source, n, terms.level or level_for(words[n], settings)) for n in numbers]
    options = options._replace(lengths=lengths, no_tip=NO_TIP in terms.switches)
    summary = f"{len(picks)} word{'' if len(picks) == 1 else 's'}"
    return deal_of(context, picks, options, terms.level.capitalize() if terms.level else summary)


async def _find(
    context: DealContext, word: str, files: Sequence[StoredFile]
) -> tuple[Source, int] | None:
    for file in files:
        if await is_word_file(context, file):
            source = await source_of(context, file)
            number = source.deck.number_of(word)
            if number is not None and word not in source.pools.blocked_words:
                return source, number
    return None


def _no_word(lengths: Lengths) -> Refusal:
    if lengths == ANY_LENGTH:
        return Refusal(Code.UNAVAILABLE, "The word file has no word that can be dealt.")
    message = f"The word file has no word of {lengths}. Choose another level."
    return Refusal(Code.UNAVAILABLE, message)
