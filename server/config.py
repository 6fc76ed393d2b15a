"""The server's configuration. `config.toml` in the repository explains each key."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from protocol import codec
from protocol.errors import Refusal
from protocol.local import settings_folder
from server.errors import CannotStart
from server.files.decoding import decode_text

Port = Annotated[int, Field(ge=0, le=65535)]
Seconds = Annotated[float, Field(ge=0, le=86400)]

# Byte order marks and white space: a file of these alone sets nothing.
_NOT_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_PATH_KEYS = (("server", "certificate"), ("server", "private_key"), ("content", "word_file"))


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ServerSection(Section):
    name: str = Field(default="", max_length=40)
    host: str = Field(default="127.0.0.1", min_length=1)
    port: Port = codec.DEFAULT_PORT
    tls: bool = False
    certificate: str = ""
    private_key: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    search_workers: int = Field(default=0, ge=0, le=60)


class ContentSection(Section):
    word_file: str = ""


class RoomsSection(Section):
    claim_seconds: Seconds = 120


class RacesSection(Section):
    countdown_seconds: Seconds = 5


class TournamentsSection(Section):
    break_seconds: Seconds = 15
    no_show_seconds: Seconds = 120


class WebSection(Section):
    port: Port = 7445
    guests: PositiveInt = 100


class SshSection(Section):
    port: Port = 7446


class LimitsSection(Section):
    messages_per_second: NonNegativeInt = 100
    new_accounts_per_minute: NonNegativeInt = 240
    chat_lines_per_minute: NonNegativeInt = 20
    rooms_per_player: NonNegativeInt = 200
    stored_megabytes_per_day: NonNegativeInt = 20
    connections: PositiveInt = 12000
    sign_in_seconds: Annotated[Seconds, Field(gt=0)] = 120
    request_bytes: int = Field(default=codec.MAX_REQUEST_BYTES, ge=1024, le=codec.MAX_REPLY_BYTES)
    nesting: int = Field(default=codec.MAX_NESTING, ge=4, le=100)
    outbox_bytes: int = Field(default=2 * codec.MAX_REPLY_BYTES, ge=65536)


class Config(Section):
    server: ServerSection = ServerSection()
    content: ContentSection = ContentSection()
    rooms: RoomsSection = RoomsSection()
    races: RacesSection = RacesSection()
    tournaments: TournamentsSection = TournamentsSection()
    web: WebSection = WebSection()
    ssh: SshSection = SshSection()
    limits: LimitsSection = LimitsSection()


class _Environment(BaseSettings, Config):
    model_config = SettingsConfigDict(env_prefix="PARLOUR_", env_nested_delimiter="__")


def load_config(path: Path | None = None, **flags: Any) -> Config:
    """The file, then the environment, then flags for `[server]`. Raises `CannotStart`."""
    values = _read_file(path) if path else {}
    if not path and (usual := settings_folder() / "config.toml").exists():
        values = _read_file(usual)
    for source, overrides in (
        ("the environment", _read_environment()),
        ("the command line", {"server": {k: v for k, v in flags.items() if v is not None}}),
    ):
        _validated(overrides, source)
        values |= {name: {**values.get(name, {}), **keys} for name, keys in overrides.items()}
    return Config.model_validate(values)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        data = path.read_bytes()
        values = tomllib.loads(decode_text(data).text) if data.strip(_NOT_TEXT) else {}
    except OSError as error:
        raise CannotStart(f"{path} can't be opened: {error.strerror}") from error
    except (Refusal, tomllib.TOMLDecodeError) as error:
        raise CannotStart(f"{path} is not valid TOML: {error}") from error
    _validated(values, str(path), strict=True)
    for section, key in _PATH_KEYS:
        if value := values.get(section, {}).get(key):
            values[section][key] = str(path.parent / Path(value).expanduser())
    return values


def _read_environment() -> dict[str, Any]:
    for name in os.environ:
        section, separator, _ = name.removeprefix("PARLOUR_").lower().partition("__")
        if name.startswith("PARLOUR_") and separator and section not in Config.model_fields:
            raise CannotStart(f"the environment: {name} names no section of config.toml")
    try:
        return EnvSettingsSource(_Environment)()
    except SettingsError as error:
        raise CannotStart(f"the environment: {error}; use PARLOUR_<SECTION>__<KEY>") from error


def _validated(values: dict[str, Any], source: str, *, strict: bool = False) -> Config:
    try:
        return Config.model_validate(values, strict=strict)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(str(part) for part in problem["loc"])
        if problem["type"] == "extra_forbidden":
            raise CannotStart(f"{source}: unknown key {key}") from error
        reason = problem["msg"].replace("Input should", "it should").replace("String", "it")
        raise CannotStart(f"{source}: {key} can't be {problem['input']!r}: {reason}") from error
