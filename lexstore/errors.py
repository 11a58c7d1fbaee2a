"""The one exception that lexstore raises on purpose, and the messages that recur."""

from collections.abc import Iterable


class LexstoreError(Exception):
    """A fault that the user can put right. The message names its cause and the remedy."""


def unknown(kind: str, name: str, known: Iterable[str], remedy: str = "") -> LexstoreError:
    choices = ", ".join(known)
    advice = f"Choose from: {choices}." if choices else "The store has none."
    return LexstoreError(f"There is no {kind} {name!r}. {advice} {remedy}".rstrip())


def unknown_run(run_id: int) -> LexstoreError:
    return LexstoreError(f"There is no run {run_id}. `Store.runs()` lists them.")


def missing_extra(feature: str, extra: str) -> LexstoreError:
    return LexstoreError(
        f'{feature} needs the {extra} extra. In lexstore\'s folder, run: pip install ".[{extra}]"'
    )
