"""Project Gutenberg's header and licence, in the forms they have taken since 1971."""

import re
from itertools import pairwise

_MARKER = re.compile(
    r"""^[ \t]*+(?:
      (?P<book>
          \*+[ ]*START[ ]OF[ ](?:TH(?:E|IS)[ ])?(?:COPYRIGHTED[ ])?PROJECT[ ]GUTENBERG
          (?:[^*\n]*\n[^*\n]+\*{3})?
        | \**[ ]*END\W*THE[ ]SMALL[ ]PRINT)
      | \**[ ]*END[ ]OF[ ](?:TH(?:E|IS)[ ])?(?:COPYRIGHTED[ ])?PROJECT[ ]GUTENBERG
      | \**[ ]*START\W*(?:THE[ ]SMALL[ ]PRINT|FULL[ ]LICENSE)
      | THE[ ]FULL[ ]PROJECT[ ]GUTENBERG\S*[ ]LICENSE[ ]*$
      | Updated[ ]editions[ ]will[ ]replace[ ]the[ ]previous
    ).*""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_NOTICE = re.compile(
    r"project\s+gutenberg|gutenberg(-tm|™|\.org|\.net)|\be-?texts?\b|distributed\s+proofread"
    r"|this\s+ebook\s+is\s+for\s+the\s+use|transcriber['’]?s?['’]?\s+notes?",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\W*((Produced|Transcribed|Prepared|Scanned|Digiti[sz]ed|Proofread) (by|from)\b"
    r"|(Title|Author|Translator|Illustrator|Editor|Language|Credits|Character set encoding"
    r"|(Release|Posting) [Dd]ate|(Last|Most recently) [Uu]pdated):|(Copyright|COPYRIGHT) [(©\d])"
)
# No header or licence is this long, so a longer stretch is a book whatever the markers say.
_LONGEST_NOTICE = 30_000


def without_boilerplate(text: str) -> str:
    markers = list(_MARKER.finditer(text))
    if not markers:
        return text
    head = text[: markers[0].start()]
    is_header = markers[0]["book"] or (
        "small print" in markers[0][0].lower() and _NOTICE.search(head)
    )
    kept = [] if is_header and len(head) < _LONGEST_NOTICE else [head]
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    for marker, end in zip(markers, ends, strict=True):
        if marker["book"] or end - marker.end() > _LONGEST_NOTICE:
            kept.append(text[marker.end() : end])
    in_order = any(first["book"] and not second["book"] for first, second in pairwise(markers))
    if not in_order and not any(_has_prose(part) for part in kept):
        return _MARKER.sub("", text)
    return "\n\n".join(kept)


def is_notice(paragraph: str) -> bool:
    """Whether a paragraph is about the edition: such notes also stand inside the markers."""
    lowered = paragraph.lower()
    suspect = any(sign in lowered for sign in ("gutenberg", "text", "proofr", "ebook", "transcr"))
    return bool(_CREDIT.match(paragraph) or (suspect and _NOTICE.search(paragraph)))


def _has_prose(text: str) -> bool:
    return any(part.strip() and not is_notice(part) for part in text.split("\n\n"))
