"""What a profile says of a player: ratings and bests, tournament places, and your record."""

from humanize import ordinal
from textual.content import Content

from client.games.registry import PACKAGES, game_entry
from client.widgets.text import clock_text, plain
from protocol.profiles import Best, Profile


def profile_facts(profile: Profile, is_own: bool) -> Content:
    sections: dict[str, list[str]] = {}
    if not is_own:
        wins, draws, losses = profile.record.wins, profile.record.draws, profile.record.losses
        record = f"You won {wins}, drew {draws}, lost {losses}."
        sections["Against you"] = [record if wins + draws + losses else "No games yet."]
    for game in PACKAGES:
        entry = game_entry(game)
        bests = {best.level: best for best in profile.bests if best.game == game}
        sections[entry.title] = [
            f"{board.title}: {_figure(bests[board.level], board.title, board.measure)}"
            for board in entry.boards
            if board.level in bests
        ]
    sections["Tournaments"] = [
        f"{ordinal(finish.place)} of {finish.players}: {finish.name}" for finish in profile.places
    ]
    written = [
        plain(f"{heading.upper()}\n", "$muted") + plain("\n".join(lines))
        for heading, lines in sections.items()
        if lines
    ]
    return Content("\n\n").join([plain(profile.name, "bold $accent"), *written])


def _figure(best: Best, title: str, measure: str) -> str:
    figure = f"{best.score}" if measure == title else f"{measure.lower()} {best.score}"
    return f"{figure} in {clock_text(best.time_ms)}" if best.time_ms else figure
