"""Moving unmarked rows to the other rows that `place` found likelier than their own answers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from lexstore.review.columns import form_of
from lexstore.review.decisions import Place, ReviewedRow
from lexstore.review.forest import Forest


def follow_suggestions(
    rows: Collection[ReviewedRow], rows_called: Mapping[str, Sequence[ReviewedRow]]
) -> list[ReviewedRow]:
    """The rows that can be accepted, each with its final place.

    A suggestion is passed over if the other row is not accepted, or if it would close a cycle. A
    row that was taken for its suggestion alone is then left out.
    """
    forest = Forest()
    followers: dict[int, list[tuple[ReviewedRow, Place]]] = defaultdict(list)
    for row in rows:
        if likelier := row.place.likelier:
            others = rows_called.get(form_of(likelier.targets[0]), ())
            if len(others) == 1 and row.pos in (None, others[0].pos):
                followers[others[0].number].append((row, likelier))
        elif row.place.is_corrected:
            for other in rows_called.get(form_of(row.place.targets[0]), ()):
                if other is not row and row.pos in (None, other.pos):
                    forest.attach(row.number, other.number)

    accepted = {row.number: row for row in rows if row.place.targets or not row.place.likelier}
    waiting = list(accepted)
    while waiting:
        number = waiting.pop()
        for row, likelier in followers.pop(number, ()):
            if forest.attach(row.number, number):
                accepted[row.number] = row._replace(place=likelier)
                waiting.append(row.number)
    return [accepted[row.number] for row in rows if row.number in accepted]
