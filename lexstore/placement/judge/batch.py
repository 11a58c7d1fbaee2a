"""Having the judge decide a batch's questions, a few at a time."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

from lexstore.placement.judge import cache
from lexstore.placement.judge.client import JudgeClient
from lexstore.placement.judge.prompt import Question
from lexstore.placement.judge.replies import NoChoice, Outcome
from lexstore.progress import note, progress, warn

REQUESTS_AT_ONCE = 4


def judge_all(base_url: str, model: str, questions: list[Question]) -> list[Outcome]:
    """Each question's outcome. Only those with no choice in the cache are sent."""
    keys = [cache.cache_key(base_url, model, question) for question in questions]
    known: dict[str, Outcome] = dict(cache.read_choices())
    if cached := sum(key in known for key in keys):
        note(f"Rows that the judge has answered before: {cached:,}.")

    new = {key: question for key, question in zip(keys, questions, strict=True) if key not in known}
    if new:
        with closing(JudgeClient(base_url, model)) as client:
            warn(f"Sending {_rows(len(new))} to {client.host}, for {model} to judge.")
            known |= _ask_all(client, new)
        if client.omitted:
            warn(f"{model} was asked without {' and '.join(client.omitted)}, which it rejects.")

    outcomes = [known[key] for key in keys]
    _warn_of_undecided(model, outcomes)
    return outcomes


def _ask_all(client: JudgeClient, questions: dict[str, Question]) -> dict[str, Outcome]:
    """After a failure no more rows are sent, but the choices on their way are still cached."""
    outcomes = {}
    stopped = Event()

    def ask(key: str) -> None:
        if stopped.is_set():
            return
        try:
            outcomes[key] = outcome = client.ask(questions[key])
            if not isinstance(outcome, NoChoice):
                cache.add_choice(key, outcome)
        except Exception:
            stopped.set()
            raise

    with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool, progress("judge", len(questions)) as advance:
        try:
            for _ in pool.map(ask, questions):
                advance(1)
        except KeyboardInterrupt:
            stopped.set()
            note("Stopping once the requests already sent are answered.")
            raise
    return outcomes


def _warn_of_undecided(model: str, outcomes: list[Outcome]) -> None:
    reasons = Counter(outcome for outcome in outcomes if isinstance(outcome, NoChoice))
    if reasons:
        counts = ", ".join(f"{reason} ({count:,})" for reason, count in reasons.most_common())
        warn(
            f"The ranker's answer stands for {reasons.total():,} of {_rows(len(outcomes))} put to "
            f"the judge: {model} {counts}. The column evidence says which."
        )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"
