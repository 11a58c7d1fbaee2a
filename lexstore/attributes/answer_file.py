"""Somebody else's answers, as a system, so that they are saved and scored like any other."""

from dataclasses import dataclass, replace

import pyarrow as pa

from lexstore.attributes.protocol import TRIPLE, Answer, answers_to, triples_of
from lexstore.db.database import Database
from lexstore.inference import checksum
from lexstore.progress import warn
from lexstore.runs.system import System
from lexstore.tabular.kinds import LABELLED_TRIPLES, Form, Kind
from lexstore.tabular.reader import InputTable, Source, read_table

# In lexstore's own output `label` is the gold label, so it must be the last name tried.
_ANSWER = replace(
    LABELLED_TRIPLES.fields[-1],
    name="discriminative",
    synonyms="answer prediction predicted pred is_discriminative label",
)
ANSWERED_TRIPLES = Kind(
    "a list of answered triples",
    (*LABELLED_TRIPLES.fields[:-1], _ANSWER),
    (Form((*TRIPLE, _ANSWER.name), least=4),),
)


@dataclass(frozen=True)
class AnswerFile(System):
    """`answers` has one answer for each item."""

    name = "answer-file"
    chunk_size = 1_000_000

    file: str
    answers: bytes

    def settings(self, db: Database) -> dict[str, str]:
        return {"file": self.file, "answers": checksum(self.answers)}

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        said = (bool(self.answers[item]) for item in items["item"].to_pylist())
        return answers_to(items["item"], [Answer(x, f"as given in {self.file}") for x in said])


def read_answers(source: Source, gold: InputTable) -> AnswerFile:
    """Match answers to triples by their words. A repeated triple takes its answers in turn."""
    table = read_table(source, ANSWERED_TRIPLES)
    given: dict[tuple[str, ...], list[bool]] = {}
    said = table.fields[_ANSWER.name].to_pylist()
    for triple, answer in zip(triples_of(table.fields), said, strict=True):
        given.setdefault(triple, []).append(answer)
    answers, asked = [], triples_of(gold.fields)
    for row, triple in enumerate(asked):
        if triple not in given:
            raise gold.error(
                row,
                f"{table.name} has no answer for {', '.join(triple)}. Task 10 scores every triple: "
                "add the answer, or take the triple out.",
            )
        answers.append(given[triple].pop(0) if len(given[triple]) > 1 else given[triple][0])
    if spare := len(given.keys() - set(asked)):
        warn(f"{table.name}: {spare:,} triples are not in {gold.name}, and were not scored.")
    return AnswerFile(table.name, bytes(answers))
