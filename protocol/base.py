"""The shapes that every message has."""

import builtins
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

# Bounded so that whatever passes validation also fits a database column.
Id = Annotated[int, Field(ge=0, lt=2**53)]
Label = Annotated[str, Field(max_length=200)]


class Model(BaseModel):
    """Immutable and strictly typed. Fields it does not know are ignored."""

    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False, defer_build=True)


class Message(Model):
    """One frame. A message that is not a `Request` is a reply or a push."""

    type: ClassVar[str]

    def to_frame(self) -> dict[str, Any]:
        return {"type": self.type, **self.model_dump()}


ReplyT = TypeVar("ReplyT", bound=Message)


class Request(Message, Generic[ReplyT]):
    """A message that gets exactly one reply: a `ReplyT`, or an error."""

    # Whether it is sent again when the link drops before the reply.
    repeatable: ClassVar[bool] = False

    @classmethod
    def reply_model(cls) -> builtins.type[ReplyT]:
        reply: builtins.type[ReplyT] = next(
            base.__pydantic_generic_metadata__["args"][0]
            for base in cls.__mro__
            if issubclass(base, BaseModel) and base.__pydantic_generic_metadata__["args"]
        )
        return reply


class Repeatable(Request[ReplyT]):
    """A read, or any other request that does no more if it arrives twice."""

    repeatable = True


class Action(Model):
    """Something done in a room. Each has a `type` field holding a literal name."""

    # Hints and the like, which are closed to a player while they are in a race or tournament.
    assists: ClassVar[bool] = False


class Ok(Message):
    """The request was carried out."""

    type = "ok"


class Error(Message):
    """The request was refused, and nothing changed."""

    type = "error"
    code: str
    message: str
    state: dict[str, Any] | None = None
