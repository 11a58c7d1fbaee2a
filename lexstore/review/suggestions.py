"""Moving unmarked rows to the other rows that `place` found likelier than their own answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lexstore.history.change import form_of
from lexstore.review.decision import Decision
from lexstore.review.forest import Forest
from lexstore.review.names import rows_by_name


def follow_suggestions(decisions: Sequence[Decision]) -> list[Decision]:
    """A suggestion is passed over if the other row is not accepted, or if it would close a cycle.

    A row that was taken for its suggestion alone is then left out.
    """
    by_name = rows_by_name(decisions)
    forest = Forest()
    followers: dict[Decision, list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.suggestion:
            others = by_name.get(form_of(decision.suggestion.cells[0]), [])
            if len(others) == 1 and _may_go_at(decision, others[0]):
                followers[others[0]].append(decision)
        elif decision.place and decision.place.is_chosen:
            for other in by_name.get(form_of(decision.place.cells[0]), []):
                if _may_go_at(decision, other):
                    forest.attach(decision.number, other.number)

    settled = {each: each for each in decisions if each.place or not each.suggestion}
    waiting = list(settled)
    while waiting:
        other = waiting.pop()
        for follower in followers.pop(other, ()):
            if forest.attach(follower.number, other.number):
                settled[follower] = replace(follower, place=follower.suggestion)
                waiting.append(follower)
    return [settled[decision] for decision in decisions if decision in settled]


def _may_go_at(decision: Decision, other: Decision) -> bool:
    return other is not decision and decision.sense.pos in (None, other.sense.pos)
