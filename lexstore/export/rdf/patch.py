"""What the editors of Turtle and RDF/XML share: the work to do, and how text is cut and added."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from lexstore.export.rdf.triples import FIRST, REST, TYPE, Node, Triple, is_blank
from lexstore.ingest.taxonomies.rdf import BASE

T = TypeVar("T")
# No file has this character, so it can mark the cuts until the space around them is tidied.
CUT = "\0"
LINE_OF_CUTS = re.compile(r"^[ \t]*+\0[\0 \t]*+\n", re.MULTILINE)
CUTS_AT_LINE_END = re.compile(r"(?<![ \t])[ \t]*+\0[\0 \t]*+$", re.MULTILINE)
CUTS = re.compile(r"\0[\0 \t]*+")
BLANK_LINES = re.compile(r"\s*(?=\n)")
LINE_END = re.compile(r"[ \t]*(#.*|<!--.*-->[ \t]*)?(?=\n|\Z)")


class LayoutError(Exception):
    """The file uses a part of its syntax that the editor does not know."""


class Patch:
    """The statements to remove and add, sorted by what must be done to the text."""

    def __init__(self, removed: Sequence[Triple], added: Sequence[Triple]) -> None:
        self.removed = set(removed)
        self.replaced: dict[Triple, Node] = {}
        """Statements that stay where they are, each with its new object."""
        self.added: dict[str, list[Triple]] = defaultdict(list)
        """By subject."""
        vacant = defaultdict(list)
        for triple in removed:
            if not is_blank(triple.object):
                vacant[triple[:2]].append(triple)
        for triple in added:
            if vacant[triple[:2]] and not is_blank(triple.object):
                self.replaced[vacant[triple[:2]].pop(0)] = triple.object
            else:
                self.added[triple.subject].append(triple)
        self.added = {subject: _by_predicate(each) for subject, each in self.added.items()}
        self.removed -= self.replaced.keys()
        inner = [o for triples in self.added.values() for _, _, o in triples if is_blank(o)]
        self.nested: dict[Node, list[Triple]] = {o: self.added.pop(str(o), []) for o in inner}
        """The statements of new blank nodes, to be written inside the one that points to them."""

    def items(self, node: Node) -> list[Node]:
        """The items of a new list. Any other node has none."""
        items = []
        while FIRST in (objects := {p: o for _, p, o in self.nested.get(node, ())}):
            items.append(objects[FIRST])
            node = objects[REST]
        return items


def _by_predicate(triples: list[Triple]) -> list[Triple]:
    """The type comes first, and statements with one predicate come together."""
    predicates = [TYPE, *(triple.predicate for triple in triples)]
    return sorted(triples, key=lambda triple: predicates.index(triple.predicate))


class Splice(NamedTuple):
    """Text to put in the place of what is between two offsets."""

    start: int
    end: int
    text: str = CUT


class Section(NamedTuple):
    """A description that is inside no other."""

    subject: str
    start: int
    end: int


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """A splice inside a cut is void. Insertions at one offset keep their order."""
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda s: (s.start, s.end > s.start, -s.end)):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
        elif start == end:
            pieces.append(new)
    marked = "".join([*pieces, text[done:]])
    return CUTS.sub("", CUTS_AT_LINE_END.sub("", LINE_OF_CUTS.sub("", marked)))


def cut_section(text: str, start: int, end: int) -> Splice:
    """If blank lines surround it, those after it go too."""
    blank_lines = BLANK_LINES.match(text, end)
    is_set_apart = space_before(text, start).count("\n") > 1
    return Splice(start, blank_lines.end() if blank_lines and is_set_apart else end)


def space_before(text: str, offset: int) -> str:
    start = offset
    while start and text[start - 1].isspace():
        start -= 1
    return text[start:offset]


def gap_before(text: str, offset: int) -> str:
    """A line break and the indentation, if this begins a line, or else the space before it."""
    space = space_before(text, offset)
    return space[space.rfind("\n") :] if "\n" in space else space


def line_end(text: str, offset: int) -> int:
    """Where the line ends, if no more than a comment follows the offset, or else the offset."""
    found = LINE_END.match(text, offset)
    return found.end() if found else offset


def commonest(values: Iterable[T], default: T) -> T:
    counts = Counter(values)
    return counts.most_common(1)[0][0] if counts else default


def relative(uri: str) -> str:
    """A URI that the file wrote as a relative one is written so again."""
    return uri.removeprefix(BASE) if uri.startswith(f"{BASE}#") else uri.removeprefix("file:///")


class Sections:
    """Finds the place of a new description: after the last one of its type."""

    def __init__(self, text: str, sections: Sequence[Section], triples: Iterable[Triple]) -> None:
        self._text = text
        self._sections = sections
        numbers = {section.subject: number for number, section in enumerate(sections)}
        self._last_of_type: dict[Node, int] = {}
        for subject, predicate, type in triples:
            if predicate == TYPE and subject in numbers:
                self._last_of_type[type] = max(numbers[subject], self._last_of_type.get(type, 0))

    def insertion(self, triples: Sequence[Triple], description: str) -> Splice:
        sections = self._sections
        types = [type for _, predicate, type in triples if predicate == TYPE]
        known = [self._last_of_type[type] for type in types if type in self._last_of_type]
        number = known[0] if known else len(sections) - 1
        heading = self._heading(sections[number], triples[0].subject)
        # The axioms on a class follow it, and are not to be parted from it.
        while number + 1 < len(sections) and is_blank(sections[number + 1].subject):
            number += 1
        offset = line_end(self._text, sections[number].end)
        return Splice(offset, offset, heading + description)

    def _heading(self, model: Section, subject: str) -> str:
        """The space before the model, with the comment in which Protégé repeats each URI."""
        text = self._text
        space = space_before(text, model.start)
        end = model.start - len(space)
        line = text[text.rfind("\n", 0, end) + 1 : end].lstrip()
        if "\n" not in space:
            return "\n"
        if is_blank(subject) or not (line.startswith(("#", "<!--")) and model.subject in line):
            return space
        comment = line.replace(model.subject, subject.replace("--", "-%2D"))
        return space_before(text, end - len(line)) + comment + space
