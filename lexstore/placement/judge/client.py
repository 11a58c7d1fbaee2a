"""Putting one question to a model behind an OpenAI-compatible endpoint.

A server may echo the API key in any form, so error messages never quote its replies.
"""

import json
import os
import re
import ssl
from contextlib import suppress
from functools import partial

from lexstore.errors import LexstoreError, missing_extra
from lexstore.placement.judge.prompt import HARMLESS_QUESTION, Question, request_for
from lexstore.placement.judge.replies import NoChoice, Outcome, read_reply

try:
    import httpx2
    import openai
except ImportError as error:
    raise missing_extra("`judge=`", "judge") from error

KEY_VARIABLE = "LEXSTORE_JUDGE_KEY"
RETRIES = 3
TIMEOUT = httpx2.Timeout(300, connect=10)
# Not every model takes these parameters, and each server words its refusal in its own way. So a
# rejected request is sent again without each of these sets in turn.
OMISSIONS = [(), ("temperature",), ("response_format",), ("temperature", "response_format")]
REJECTED_STATUSES = (400, 413, 422)
REMEDIES = {
    range(300, 400): "Redirects are not followed: give the final address as `judge=URL`.",
    (401, 403): f"Set {KEY_VARIABLE} to a key that may use this model.",
    (400, 404, 405, 422): "Check `judge_model=NAME`, and the URL, which usually ends in /v1.",
    (402, 429): "You have reached its rate limit or quota. Try again later.",
}


def parse_base_url(text: str) -> str:
    """The judge's URL as the user typed it, without the path of the request."""
    if re.search("[@?#]", text):
        raise LexstoreError(
            "The judge's URL may hold no user, password or query. Take them out, and put the "
            f"key in the environment variable {KEY_VARIABLE}."
        )
    with suppress(httpx2.InvalidURL):
        url = httpx2.URL(text.strip().rstrip("/").removesuffix("/chat/completions"))
        if url.scheme in ("http", "https") and url.host:
            return str(url)
    raise LexstoreError("Give the judge's whole URL, as in `judge='http://localhost:8080/v1'`.")


class JudgeClient:
    """Threads may share a client. `omitted` names the parameters that the model did not take."""

    def __init__(self, base_url: str, model: str) -> None:
        self.model = model
        self.host = httpx2.URL(base_url).netloc.decode()
        self.omitted: tuple[str, ...] = ()
        self._openai = _openai_client(base_url)

    def close(self) -> None:
        self._openai.close()

    def ask(self, question: Question) -> Outcome:
        """A fault that concerns this question alone is an outcome. Any other is an error."""
        try:
            reply = self._reply_to(question)
        except openai.APIStatusError as error:
            raise self._status_error(error.status_code) from None
        except openai.APIConnectionError as error:
            raise self._connection_error(error) from None
        if isinstance(reply, NoChoice):
            return reply
        try:
            return read_reply(json.loads(reply), len(question["candidates"]))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise LexstoreError(
                f"The reply of {self.host} is not a chat completion. Check that the URL is that "
                "of an OpenAI-compatible server: it usually ends in /v1."
            ) from None

    def _reply_to(self, question: Question) -> str | NoChoice:
        for omitted in OMISSIONS[OMISSIONS.index(self.omitted) :]:
            try:
                reply = self._send(question, omitted)
            except openai.APIStatusError as error:
                if error.code == "content_filter":
                    return NoChoice.FILTERED
                if not _is_rejection(error):
                    raise
            else:
                self.omitted = omitted
                return reply
        # If the server rejects this too, the fault is not the row's, and the error ends the batch.
        self._send(HARMLESS_QUESTION, OMISSIONS[-1])
        return NoChoice.REJECTED

    def _send(self, question: Question, omitted: tuple[str, ...]) -> str:
        request = request_for(question, self.model)
        body = {name: value for name, value in request.items() if name not in omitted}
        # The reply is taken as text, since other servers' replies often don't fit openai's types.
        return self._openai.post("/chat/completions", body=body, cast_to=str)

    def _status_error(self, status: int) -> LexstoreError:
        remedies = (text for statuses, text in REMEDIES.items() if status in statuses)
        remedy = next(remedies, "See the server's log, or try again later.")
        return LexstoreError(f"The judge at {self.host} gave HTTP {status}. {remedy}")

    def _connection_error(self, error: openai.APIConnectionError) -> LexstoreError:
        cause = error.__cause__
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
            is_tls = "SSL" in str(cause)
            fault = "has no HTTPS with a trusted certificate" if is_tls else "cannot be reached"
        elif isinstance(error, openai.APITimeoutError):
            fault = "took too long to answer"
        else:
            fault = "broke off its answer"
        return LexstoreError(
            f"The judge at {self.host} {fault}. Check the URL, and that the server is running."
        )


def _is_rejection(error: openai.APIStatusError) -> bool:
    # Some local servers report an unsupported response_format as a fault of their own, with 500.
    return error.status_code in REJECTED_STATUSES or "response_format" in error.message


def _openai_client(base_url: str) -> openai.OpenAI:
    """A client that talks to that URL alone: through no proxy, and following no redirect."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise LexstoreError(f"{KEY_VARIABLE} has a line break or odd character. Set it again.")
    http_client = httpx2.Client(
        trust_env=False,
        follow_redirects=False,
        verify=ssl.create_default_context(),
        event_hooks={
            "request": [partial(_replace_headers, key)],
            "response": [_take_status_from_body],
        },
    )
    return openai.OpenAI(
        base_url=base_url,
        api_key="set by _replace_headers",
        http_client=http_client,
        max_retries=RETRIES,
        timeout=TIMEOUT,
    )


def _take_status_from_body(response: httpx2.Response) -> None:
    """Let a failure that came with HTTP 200 be retried and reported like any other.

    A gateway may send its status before the model answers, and so can give a failure's status only
    in the body, as {"error": {"code": 502}}.
    """
    if response.status_code != httpx2.codes.OK:
        return
    with suppress(ValueError, LookupError, TypeError):
        status = json.loads(response.read())["error"]["code"]
        if httpx2.codes.is_error(status):
            response.status_code = status


def _replace_headers(key: str, request: httpx2.Request) -> None:
    """Send only the headers that a request needs.

    openai adds ones that describe the machine, and others from OPENAI_* variables, which may hold
    the secrets of an account that has nothing to do with this judge.
    """
    headers = {
        "Host": request.url.netloc.decode(),
        "User-Agent": "lexstore",
        "Accept": "application/json",
        "Content-Type": "application/json",
        "Content-Length": str(len(request.content)),
    }
    if key:
        headers["Authorization"] = f"Bearer {key}"
    request.headers = httpx2.Headers(headers)
