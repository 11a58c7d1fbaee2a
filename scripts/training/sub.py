"""Rebuild the classifier of `sub` for the default space from Task 10's training triples."""

import sys
import tempfile
from pathlib import Path

from lexstore import Store
from lexstore.inference import shipped


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, Store(Path(scratch, "sub.duckdb")) as store:
        store.ingest_wordnet()
        print(store.train_attributes(data / "attributes" / "train.txt", systems="sub"))
        (onnx,) = store.sql("select onnx from models")["onnx"].to_pylist()
        shipped("sub.onnx").write_bytes(onnx)
        figures = store.evaluate_attributes(data / "attributes" / "validation.txt", systems="sub")
        print(f"Mean F1 on the validation triples: {figures.scores['mean_f1'][0].as_py():.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
