"""The ranker has no peer, and stands beside a floor: encoding the definitions, and no more."""

from functools import partial

from benchmarks.harness import Bench
from benchmarks.inputs import calls, made_up_senses, task_senses
from benchmarks.table import Peer, row
from benchmarks.timing import per_call
from lexstore.embeddings.encoder import REPOSITORY, REVISION


def run(bench: Bench) -> None:
    bench.store.encode()
    store = bench.copy_of_store()
    floor = partial(bench.peer, "encoding alone", "encoding:encode")
    senses = calls(made_up_senses(bench, 8).drop_columns("pos"))
    one = bench.command("place", *senses[0], store=store)
    row("Place a sense", Peer(""), command=one, python=per_call(store.place, senses))
    for count in (500, 5000):
        batch = made_up_senses(bench, count)
        row(
            f"Place {count:,} senses",
            floor(batch, REPOSITORY, REVISION),
            command=bench.batch("place", batch, store=store),
            python=partial(store.place_batch, batch),
        )
    file, key = (bench.data / "placement" / f"attach.{part}.tsv" for part in ("data", "key"))
    encoding = floor(task_senses(bench, 899), REPOSITORY, REVISION)
    for verb in ("evaluate", "train"):
        row(
            f"`{verb}` on 899 senses",
            encoding,
            command=bench.command(verb, "placements", file, "--key", key, store=store),
            python=partial(getattr(store, f"{verb}_placements"), file, key),
        )
