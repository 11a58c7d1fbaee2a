"""Rebuild the classifier of `sub` for the default space from Task 10's training triples."""

from pathlib import Path

from training.start import parser, scratch_store

from lexstore.inference import shipped


def main(data: Path, prepared: Path | None) -> None:
    with scratch_store(prepared) as store:
        print(store.train_attributes(data / "attributes" / "train.txt", systems="sub"))
        (onnx,) = store.sql("select onnx from models")["onnx"].to_pylist()
        shipped("sub.onnx").write_bytes(onnx)
        figures = store.evaluate_attributes(data / "attributes" / "validation.txt", systems="sub")
        print(f"Mean F1 on the validation triples: {figures.scores['mean_f1'][0].as_py():.3f}")


if __name__ == "__main__":
    arguments = parser(__doc__).parse_args()
    main(arguments.data, arguments.store)
