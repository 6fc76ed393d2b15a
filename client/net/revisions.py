"""Refusing what an older server lacks, in the same words. Screens don't offer it at all."""

from pydantic import BaseModel

from protocol.base import Error
from protocol.codec import REVISION
from protocol.errors import Code, Refusal
from protocol.revisions import Since
from protocol.tournaments import Terms

_UNKNOWN_REQUEST = "This server knows no request"
_TOO_OLD = "This server is too old for that. Ask its host to upgrade it."


def check_request(request: BaseModel, revision: int) -> None:
    """Refuses a request that a server of that revision would misread."""
    if revision < REVISION and _needed(request) > revision:
        raise Refusal(Code.BAD_REQUEST, _TOO_OLD)


def refusal_of(error: Error) -> Refusal:
    is_unknown = error.code == Code.BAD_REQUEST and error.message.startswith(_UNKNOWN_REQUEST)
    return Refusal(error.code, _TOO_OLD if is_unknown else error.message, error.state)


def _needed(model: BaseModel) -> int:
    # An arena travels as a Swiss, and release 1.0.0 would make one.
    revisions = [1 if isinstance(model, Terms) and model.format == "arena" else 0]
    given = model.model_dump(exclude_defaults=True)
    for name, field in type(model).model_fields.items():
        if given.get(name, {}) != {}:  # A model that holds only defaults asks for nothing.
            revisions += [mark.revision for mark in field.metadata if isinstance(mark, Since)]
        if isinstance(inner := getattr(model, name), BaseModel):
            revisions.append(_needed(inner))
    return max(revisions)
