"""The page that `lookup` prints: a word's senses, each with its relations and hypernym tree."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

import typer

from lexstore.lexicon.hierarchy import UPWARD
from lexstore.lexicon.results import Branch, Entry
from lexstore.tabular.terminal import CONTROL_CHARACTERS
from lexstore.tabular.values import POS_NAMES

WIDEST_PAGE = 100
INDENT = " " * 5
LABEL_WIDTH = 14
# What each of several senses shows. A sense that is looked up alone shows everything.
BRIEF_EXAMPLES = 1
BRIEF_LINKS = 6
# Lines break between the items of a list, not inside them.
NO_BREAK = "\N{NO-BREAK SPACE}"
STYLE = re.compile(r"\x1b\[\d+m")

LABELS = {
    "hyponym": "kinds",
    "instance_hyponym": "instances",
    "mero_part": "parts",
    "mero_member": "members",
    "mero_substance": "made of",
    "holo_part": "part of",
    "holo_member": "member of",
    "holo_substance": "goes into",
    "antonym": "opposite",
    "similar": "similar to",
    "also": "see also",
    "derivation": "word family",
    "pertainym": "pertains to",
    "participle": "from the verb",
    "domain_topic": "topic",
    "domain_region": "region",
    "exemplifies": "usage",
    "has_domain_topic": "topic of",
    "has_domain_region": "region of",
    "is_exemplified_by": "usage of",
    "is_entailed_by": "entailed by",
    "is_caused_by": "caused by",
}


def show_page(entries: Sequence[Entry]) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDEST_PAGE
    text = "\n".join(_page(entries, min(width, WIDEST_PAGE)))
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        text = STYLE.sub("", text)
    # As bytes, like every other output, so that no locale can refuse a character.
    typer.echo(text.encode())


def _page(entries: Sequence[Entry], width: int) -> Iterator[str]:
    sections = groupby(entries, lambda entry: (entry.sense.lemma.lower(), entry.sense.pos))
    for number, ((_, pos), members) in enumerate(sections):
        section = list(members)
        if number:
            yield ""
        lemmas = ", ".join(dict.fromkeys(entry.sense.lemma for entry in section))
        yield f"{typer.style(_safe(lemmas), bold=True)}  {typer.style(POS_NAMES[pos], italic=True)}"
        for entry in section:
            yield ""
            yield from _sense(entry, width, brief=len(entries) > 1)


def _sense(entry: Entry, width: int, brief: bool) -> Iterator[str]:
    synset = entry.synset
    number = f"{entry.sense.sense_number:>3}. "
    words = _wrap(", ".join(map(_unbreakable, synset.lemmas)), width, number)
    # In a taxonomy, the name and the id may only repeat the label.
    names = dict.fromkeys([synset.name, synset.synset_id, None if brief else synset.ili])
    ids = _safe("  ".join(name for name in names if name and name not in synset.lemmas))
    fits = len(words[-1]) + 2 + len(ids) <= width
    lines = [typer.style(line, bold=True) for line in words]
    if ids:
        lines.append((lines.pop() + "  " if fits else INDENT) + typer.style(ids, fg="cyan"))
    yield from lines
    if synset.definition:
        yield from _wrap(synset.definition, width, INDENT)
    for example in synset.examples[: BRIEF_EXAMPLES if brief else None]:
        yield from (typer.style(line, italic=True) for line in _wrap(f"“{example}”", width, INDENT))
    for parent in entry.hypernyms:
        label = "instance of" if parent.is_instance_link else "kind of"
        for chain in _chains(parent):
            yield from _labelled(label, f"{NO_BREAK}→ ".join(map(_unbreakable, chain)), width)
            label = ""
    for label, lemmas in _relations(entry, brief).items():
        shown = lemmas[:BRIEF_LINKS] if brief and len(lemmas) > BRIEF_LINKS + 1 else lemmas
        more = [f"and {len(lemmas) - len(shown)} more"] if shown != lemmas else []
        yield from _labelled(label, ", ".join(map(_unbreakable, shown + more)), width)


def _chains(branch: Branch) -> Iterator[list[str]]:
    """The hypernym tree as chains. The first runs to the root; each other starts at a fork."""
    chain, forks = [branch.lemma], []
    while branch.above:
        forks += [(branch.lemma, fork) for fork in branch.above[1:]]
        branch = branch.above[0]
        chain.append(branch.lemma)
    yield chain
    for lemma, fork in forks:
        first, *others = _chains(fork)
        yield from [[f"└ {lemma}", *first], *others]


def _relations(entry: Entry, brief: bool) -> dict[str, list[str]]:
    """The linked lemmas, by label. `brief` leaves out links from the synset's other words."""
    order = {relation: place for place, relation in enumerate(LABELS)}
    lemmas: dict[str, list[str]] = {}
    for link in sorted(entry.links, key=lambda link: order.get(link.relation, len(order))):
        is_own = link.source_lemma in (None, entry.sense.lemma)
        if link.relation not in UPWARD and (is_own or not brief):
            label = LABELS.get(link.relation, link.relation.replace("_", " "))
            lemmas.setdefault(label, []).append(link.lemma)
    return {label: list(dict.fromkeys(found)) for label, found in lemmas.items()}


def _labelled(label: str, text: str, width: int) -> list[str]:
    margin = f"{INDENT}{_safe(label):<{LABEL_WIDTH - 1}} "
    first, *others = _wrap(text, width, margin)
    return [typer.style(margin, dim=True) + first[len(margin) :], *others]


def _wrap(text: str, width: int, margin: str) -> list[str]:
    lines = textwrap.wrap(
        _safe(text),
        max(width, len(margin) + 20),
        initial_indent=margin,
        subsequent_indent=" " * len(margin),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(NO_BREAK, " ") for line in lines] or [margin]


def _unbreakable(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def _safe(text: str) -> str:
    return CONTROL_CHARACTERS.sub(" ", text)
