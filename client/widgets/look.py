"""Colours by role, for each kind of terminal."""

from dataclasses import asdict, dataclass
from typing import Literal, TypeVar

from textual.app import App
from textual.theme import Theme

from client.widgets.sizes import TALL, Shape, shape_of

T = TypeVar("T")
Scheme = Literal["dark", "light", "sixteen", "mono"]


@dataclass(frozen=True)
class Palette:
    """Each role is also a CSS variable: `$page`, `$bar`, `$ink`, `$on-accent` and so on."""

    page: str
    bar: str
    ink: str
    muted: str
    line: str
    selected: str
    accent: str
    on_accent: str
    good: str
    bad: str
    info: str


# fmt: off
DARK = Palette(
    page="#121212", bar="#262626", ink="#eeeeee", muted="#a8a8a8", line="#444444",
    selected="#3a3a3a", accent="#ffaf00", on_accent="#121212",
    good="#87ff87", bad="#ff8787", info="#5fafff",
)
LIGHT = Palette(
    page="#ffffff", bar="#e4e4e4", ink="#121212", muted="#585858", line="#bcbcbc",
    selected="#ffd787", accent="#870000", on_accent="#ffffff",
    good="#005f00", bad="#d70000", info="#0000d7",
)
# These are the values that Rich maps exactly to the sixteen standard colours.
SIXTEEN = Palette(
    page="#000000", bar="#0000aa", ink="#ffffff", muted="#aaaaaa", line="#aaaaaa",
    selected="#0000aa", accent="#ffff55", on_accent="#000000",
    good="#55ff55", bad="#ff5555", info="#55ffff",
)
MONO = Palette(
    page="#121212", bar="#303030", ink="#eeeeee", muted="#a8a8a8", line="#585858",
    selected="#444444", accent="#ffffff", on_accent="#121212",
    good="#ffffff", bad="#ffffff", info="#dadada",
)
# fmt: on


@dataclass(frozen=True)
class Look:
    """How to draw. With `ascii`, whatever is drawn is also put through `glyphs.AsciiOnly`."""

    scheme: Scheme = "dark"
    ascii: bool = False

    def pick(self, *, dark: T, light: T, sixteen: T, mono: T) -> T:
        return {"dark": dark, "light": light, "sixteen": sixteen, "mono": mono}[self.scheme]

    @property
    def palette(self) -> Palette:
        return self.pick(dark=DARK, light=LIGHT, sixteen=SIXTEEN, mono=MONO)

    def theme(self) -> Theme:
        colours = self.palette
        roles = {role.replace("_", "-"): colour for role, colour in asdict(colours).items()}
        return Theme(
            name=f"parlour-{self.scheme}",
            dark=self.scheme != "light",
            primary=colours.accent,
            accent=colours.accent,
            success=colours.good,
            error=colours.bad,
            foreground=colours.ink,
            background=colours.page,
            surface=colours.page,
            panel=colours.bar,
            variables=roles
            | {
                "block-cursor-background": colours.accent,
                "block-cursor-foreground": colours.on_accent,
                "block-cursor-text-style": "none",
                "block-cursor-blurred-background": colours.selected,
                "block-cursor-blurred-foreground": colours.ink,
                "block-hover-background": colours.selected,
                "scrollbar": colours.muted,
                "scrollbar-hover": colours.accent,
                "scrollbar-active": colours.accent,
                "scrollbar-background": colours.bar,
                "scrollbar-background-hover": colours.bar,
                "scrollbar-background-active": colours.bar,
            },
        )


class ThemedApp(App[None]):
    """All that a widget needs of its application."""

    look = Look()
    touch = False
    """Whether the screen is known to be worked by touch."""

    @property
    def shape(self) -> Shape:
        """The window's. Every page and dialog has it as a CSS class."""
        return shape_of(self.size)

    @property
    def narrow(self) -> bool:
        return self.shape == "narrow"

    @property
    def short(self) -> bool:
        return self.shape == "short"

    @property
    def for_fingers(self) -> bool:
        """Whether what is tapped is two rows high. Screens then have the class `fingers`."""
        return self.narrow or (self.touch and self.size.height >= TALL)
