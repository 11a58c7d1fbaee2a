"""Reading the choice in a judge's reply, however the model has wrapped it."""

import json
import re
from contextlib import suppress
from enum import StrEnum
from typing import Any

REASONING_TAG = r"(?:think|thinking|thought|reasoning)"
# The opening tag may be missing, as some servers put it in the prompt.
UP_TO_END_OF_REASONING = re.compile(rf"\A.*[<\[]/{REASONING_TAG}[>\]]", re.DOTALL | re.IGNORECASE)
UNFINISHED_REASONING = re.compile(rf"[<\[]{REASONING_TAG}[>\]].*", re.DOTALL | re.IGNORECASE)
BARE_NUMBER = re.compile(r"[\s`*]*(?:json)?\s*(\d+)\.?[\s`*]*")


class NoChoice(StrEnum):
    """Why the judge did not decide a row, in words that follow its name."""

    REFUSED = "refused to answer"
    FILTERED = "was stopped by a content filter"
    CUT_OFF = "was cut off"
    REJECTED = "rejected the request"
    UNREADABLE = "named no single listed choice"


Outcome = int | NoChoice
"""The number of the chosen candidate, 0 for none of them, or the reason why there is no choice."""


def read_reply(completion: Any, candidates: int) -> Outcome:
    """Raises LookupError, TypeError or AttributeError for JSON that is not a chat completion."""
    # Some servers leave the list empty when they filter the question.
    if completion["choices"] == []:
        return NoChoice.FILTERED
    reply = completion["choices"][0]
    if reply.get("finish_reason") == "content_filter":
        return NoChoice.FILTERED
    if reply.get("finish_reason") == "length":
        return NoChoice.CUT_OFF
    if reply["message"].get("refusal"):
        return NoChoice.REFUSED

    text = _without_reasoning(_text_of(reply["message"].get("content")))
    named = _named_choices(text)
    listed = {str(number) for number in range(candidates + 1)}
    if len(named) == 1 and named <= listed:
        return int(named.pop())
    return NoChoice.UNREADABLE


def _text_of(content: str | list[dict[str, Any]] | None) -> str:
    """Content is a text, or a list of parts in which reasoning has a type of its own."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] in ("text", "output_text"))
    return content or ""


def _without_reasoning(text: str) -> str:
    """Reasoning may mention choices that the model then decides against."""
    after_reasoning = UP_TO_END_OF_REASONING.sub("", text)
    return UNFINISHED_REASONING.sub("", after_reasoning)


def _named_choices(text: str) -> set[str]:
    """The `choice` of every JSON object in the text, or the number that is the whole text."""
    if number := BARE_NUMBER.fullmatch(text):
        return {number[1]}
    choices = set()
    decoder = json.JSONDecoder()
    for brace in re.finditer("{", text):
        with suppress(ValueError, KeyError):
            found, _ = decoder.raw_decode(text, brace.start())
            choices.add(str(found["choice"]))
    return choices
