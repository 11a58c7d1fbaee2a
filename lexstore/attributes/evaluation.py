"""Scoring systems and answer files. The figures are those of the views over the saved runs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa

from lexstore.attributes.runs import judge_and_save
from lexstore.attributes.triples import TRIPLE, answers_to, triple_keys, triples_of
from lexstore.db.database import Database
from lexstore.errors import LexstoreError
from lexstore.inference import checksum
from lexstore.progress import warn
from lexstore.review.original import original_wordnet
from lexstore.runs.system import System, note_training_items
from lexstore.tabular.kinds import ATTRIBUTE_CATEGORIES, LABELLED_TRIPLES, Form, Kind
from lexstore.tabular.reader import InputTable, Source, read_table

SCORES = (
    "from attribute_scores where run_id in ? order by run_id",
    "from attribute_scores_by_category where run_id in ? order by triples desc, category, run_id",
    "from attribute_levels where run_id in ? order by run_id, distance",
)
# In lexstore's own output `label` is the gold label, so it must be the last name tried.
ANSWER_FIELD = replace(
    LABELLED_TRIPLES.fields[-1],
    name="discriminative",
    synonyms="answer prediction predicted pred is_discriminative label",
)
ANSWERED_TRIPLES = Kind(
    "a list of answered triples",
    (*LABELLED_TRIPLES.fields[:-1], ANSWER_FIELD),
    (Form((*TRIPLE, ANSWER_FIELD.name), least=4),),
)


def evaluate(
    db: Database,
    systems: Sequence[System],
    gold: InputTable,
    categories: Source | None,
    scheduler: str | None,
) -> list[pa.Table]:
    """Save a run of each system, and give their rows of each query of `SCORES`."""
    saved = {} if categories is None else {"attribute_categories": _categories(categories, gold)}
    for system in systems:
        system.prepare(db)
    run_ids = []
    with original_wordnet(db, systems) as original:
        for system in systems:
            trained = note_training_items(db, system, triple_keys(gold.fields), "triples")
            run_id, _ = judge_and_save(db, system, gold, scheduler, original, trained, **saved)
            run_ids.append(run_id)
    return [db.read().sql(query, params=[run_ids]).to_arrow_table() for query in SCORES]


def read_labelled(source: Source, columns: Mapping[str, str] | None) -> InputTable:
    table = read_table(source, LABELLED_TRIPLES, columns=columns)
    if len(table) == 0:
        raise LexstoreError(f"{table.name} holds no triples. Name a file of labelled triples.")
    return table


@dataclass(frozen=True)
class AnswerFile(System):
    """Somebody else's answers, one for each item, to be saved and scored like a system's."""

    name = "answer-file"
    chunk_size = 1_000_000

    file: str
    answers: bytes

    def settings(self, db: Database) -> dict[str, str]:
        return {"file": self.file, "answers": checksum(self.answers)}

    def answer(self, db: Database, items: pa.Table) -> pa.Table:
        said = (bool(self.answers[item]) for item in items["item"].to_pylist())
        evidence = f"as given in {self.file}"
        return answers_to(items, [{"discriminative": each, "evidence": evidence} for each in said])


def read_answers(source: Source, gold: InputTable) -> AnswerFile:
    """Match answers to triples by their words. A repeated triple takes its answers in turn."""
    table = read_table(source, ANSWERED_TRIPLES)
    given = defaultdict(list)
    said = table.fields[ANSWER_FIELD.name].to_pylist()
    for triple, answer in zip(triples_of(table.fields), said, strict=True):
        given[triple].append(answer)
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


def _categories(source: Source, gold: InputTable) -> pa.Table:
    table = read_table(source, ATTRIBUTE_CATEGORIES)
    listed: dict[str, set[str]] = defaultdict(set)
    for row in table.fields.to_pylist():
        listed[row["attribute"].casefold()].update(row["categories"] or ())
    rows = [
        {"attribute": attribute, "category": category}
        for attribute in gold.fields["attribute"].unique().to_pylist()
        for category in sorted(listed[attribute.casefold()])
    ]
    if not rows:
        raise LexstoreError(
            f"{table.name} gives no category to any attribute of {gold.name}. Name the file that "
            "belongs with it, or leave out `categories=` to use the wordnet's classes."
        )
    return pa.Table.from_pylist(rows)
