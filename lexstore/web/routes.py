"""The review app's HTTP routes, and the checks that keep other sites out."""

import secrets
import shlex
from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec
from flask import Flask, Response, abort, request
from jinja2 import ChoiceLoader, PackageLoader

from lexstore.errors import LexstoreError
from lexstore.export.report.answers import SENSES, query_json
from lexstore.export.report.page import templates
from lexstore.tabular.formats import write_rows
from lexstore.web.applying import Pending, sheet
from lexstore.web.batch import Batch
from lexstore.web.session import Session
from lexstore.web.similar_rows import SimilarRows
from lexstore.web.steps import RowDecision, Steps

Body = TypeVar("Body")

LOCAL_NAMES = ("127.0.0.1", "localhost")
POLICY = (
    "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; script-src 'nonce-{}'; "
    "img-src data:; base-uri 'none'; frame-ancestors 'none'"
)

_templates = templates.overlay(
    loader=ChoiceLoader([PackageLoader("lexstore.web"), PackageLoader("lexstore.export.report")])
)


def make_app(session: Session, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)

    @app.before_request
    def refuse_strangers() -> None:
        # Check Host against DNS rebinding, and Origin against cross-site requests to this port.
        host = request.headers.get("Host", "")
        is_own_origin = request.headers.get("Origin") in (None, f"http://{host}")
        if host.partition(":")[0] not in LOCAL_NAMES or not is_own_origin:
            abort(403, "The review app answers only its own page.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the whole address that lexstore review printed, with its token.")

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @app.errorhandler(LexstoreError)
    @app.errorhandler(msgspec.MsgspecError)
    def explain(error: Exception) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    @app.get("/")
    def page() -> Response:
        nonce = secrets.token_urlsafe()
        batch = None if "tree" in request.args else session.batch
        text = _templates.get_template("app.html").render(
            wordnet=session.wordnet, batch=batch, token=token, nonce=nonce
        )
        return Response(text, headers={"Content-Security-Policy": POLICY.format(nonce)})

    @app.get("/search")
    def search() -> Response:
        ids = session.hierarchy.search(request.args["text"])
        return _answer(session, ids, ids=ids)

    @app.get("/children")
    def children() -> Response:
        ids = session.hierarchy.children(request.args.get("id"))
        return _answer(session, ids, ids=ids)

    if session.batch:
        _add_review(app, session, session.batch)
    return app


def _add_review(app: Flask, session: Session, batch: Batch) -> None:
    steps = Steps(session.db, batch.run_id, batch.created_at)
    similar_rows = SimilarRows(batch.rows)

    def check(*items: int | None) -> None:
        if session.is_run_gone:
            raise LexstoreError(f"Run {batch.run_id} has been removed. Start the review again.")
        if any(item is not None and not 0 <= item < len(batch.rows) for item in items):
            raise LexstoreError(f"Run {batch.run_id} has no such row.")

    def with_known_senses(senses: list[Any], **parts: object) -> Response:
        """Reply with `senses`, and the synsets that each term already has in the wordnet.

        A sense is a list with its term second and its candidates last, as in `SENSES`.
        """
        known = [session.hierarchy.senses(sense[1]) for sense in senses]
        proposed = [candidate[0] for sense in senses for candidate in sense[-1]]
        return _answer(session, chain(proposed, *known), senses=senses, known=known, **parts)

    @app.get("/rows")
    def rows() -> Response:
        check()
        senses = msgspec.json.decode(query_json(session.db.read(), SENSES, run_id=batch.run_id))
        return with_known_senses(senses, related=batch.related_rows())

    @app.post("/candidates")
    def candidates() -> Response:
        texts = _body(list[tuple[int, str, str | None]])
        check(*(item for item, *_ in texts))
        ranked = zip(texts, batch.candidates(texts), strict=True)
        return with_known_senses([[*text, found] for text, found in ranked])

    @app.get("/steps")
    def unseen_steps() -> Response:
        unseen = steps.log[request.args.get("seen", 0, type=int) :]
        named = [decision.target_id for _, decisions in unseen for decision in decisions]
        return _answer(session, named, steps=unseen)

    @app.post("/steps")
    def add_step() -> Response:
        decisions = _body(list[RowDecision])
        for decision in decisions:
            check(decision.item, decision.target_item, *decision.similar_items)
            if "teach" in request.args:
                decision.similar_items, decision.similarities = similar_rows.of(decision.item)
        steps.add(decisions)
        return unseen_steps()

    @app.post("/undo")
    def undo() -> Response:
        steps.add([], replaced=_body(datetime))
        return unseen_steps()

    @app.post("/preview")
    def preview() -> Response:
        check()
        pending = Pending(session.db, batch.run_id)
        return _answer(session, [], key=pending.fingerprint, changes=pending.changes())

    @app.post("/apply")
    def apply() -> Response:
        pending = Pending(session.db, batch.run_id)
        if pending.fingerprint != _body(str):
            raise LexstoreError(
                "The decisions or the store have changed since that list. Apply again."
            )
        acceptance = pending.apply()
        session.refresh()
        undo = shlex.join(["lexstore", "undo", str(acceptance), "--db", str(session.db.path)])
        return _answer(session, [], undo=acceptance and undo)

    @app.get("/decisions.xlsx")
    def download() -> Response:
        with TemporaryDirectory() as folder:
            path = Path(folder, "decisions.xlsx")
            write_rows(sheet(session.db, batch.run_id), output=path)
            return Response(path.read_bytes(), mimetype="application/octet-stream")


def _body(kind: type[Body]) -> Body:
    return msgspec.json.decode(request.get_data(), type=kind)


def _answer(session: Session, named: Iterable[str | None], **parts: object) -> Response:
    """A JSON response that also describes the `named` synsets, to save the page a request."""
    parts["synsets"] = session.hierarchy.described(named)
    return Response(msgspec.json.encode(parts), mimetype="application/json")
