"""Training attribute systems, so that either all their models are saved or none is."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from lexstore.attributes.learned.system import Learned
from lexstore.attributes.learned.training import fit_learned
from lexstore.attributes.meaning_space.system import PaperSystem
from lexstore.attributes.meaning_space.training import fit_paper_system
from lexstore.attributes.triples import triple_keys
from lexstore.db.database import Database
from lexstore.progress import note
from lexstore.runs.models import FittedModel, save_model


def train(
    db: Database, systems: Sequence[Learned | PaperSystem], labelled: pa.Table
) -> list[dict[str, Any]]:
    """Fit every system, then save the models in one write. Gives each system's figures."""
    models: dict[str, FittedModel] = {}
    descriptions = []
    for system in systems:
        if isinstance(system, Learned):
            fitted = [fit_learned(db, system, labelled)]
        else:
            fitted = fit_paper_system(db, system, labelled)
        models |= {model.name: model for model in fitted}
        own_figures = fitted[-1].figures
        descriptions.append({"system": system.name, "triples": len(labelled), **own_figures})

    keys = triple_keys(labelled)
    with db.write() as connection:
        for model in models.values():
            save_model(connection, model.name, model.space, model.settings, model.onnx, keys)
    for model in models.values():
        note(
            f"Saved {model.name} for the space {model.space}. To remove it: "
            f"`Store.remove_model({model.name}, embeddings={model.space!r})`"
        )
    return descriptions
