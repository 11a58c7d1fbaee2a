"""Removing and adding statements in the text of a Turtle or N-Triples file, in its layout."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from lexstore.export.rdf.patch import (
    Patch,
    Sections,
    Splice,
    commonest,
    cut_section,
    gap_before,
    line_end,
    relative,
    spliced,
)
from lexstore.export.rdf.triples import TYPE, Literal, Node, Triple, is_blank, quoted, tag_spellings
from lexstore.export.rdf.turtle_syntax import Block, Group, TurtleDocument, Value
from lexstore.ingest.taxonomies.rdf import uri

LOCAL_NAME = re.compile(r"(\w([\w.-]*[\w-])?)?", re.ASCII)
SPACE = re.compile(r"\s*")
TRUE = Literal("true", "", uri("xsd:boolean"))
INDENT = "    "


def edit_turtle(text: str, patch: Patch) -> str:
    return spliced(text, _Editor(TurtleDocument(text), patch).splices())


class _Layout:
    """How the file writes terms, and what it puts between them."""

    def __init__(self, document: TurtleDocument, patch: Patch) -> None:
        self._text = text = document.text
        self._patch = patch
        self._spellings = tag_spellings(text, "turtle")
        self._prefixes = sorted(document.prefixes.items(), key=lambda each: -len(each[1]))
        blocks = [block for block in document.blocks if block.extent]
        groups = [group for block in blocks for group in block.groups]
        marks = [value.mark.text for group in groups for value in group.values]
        self.marks = {
            sign: commonest((mark for mark in marks if mark.endswith(sign)), usual)
            for sign, usual in {",": ",", ";": " ;", ".": " ."}.items()
        }
        self.is_n_triples = not document.prefixes and len(marks) == len(document.blocks)
        types = [group.predicate.text for group in groups if _predicate(group) == TYPE]
        self._type = commonest(types, f"<{TYPE}>" if self.is_n_triples else "a")

        predicates = [pair for block in blocks for pair in pairwise(block.groups)]
        objects = [pair for group in groups for pair in pairwise(group.values)]
        repeats = sum(_predicate(one) == _predicate(other) for one, other in predicates)
        self.has_commas = len(objects) >= repeats
        first_gaps = (gap_before(text, block.groups[0].predicate.start) for block in blocks)
        self._first_gap = commonest(first_gaps, " ") or " "
        starts = [(one.predicate.start, other.predicate.start) for one, other in predicates]
        self._predicate_gap = self._usual_gap(starts, f"\n{INDENT}")
        self._object_gap = self._usual_gap([(a.start, b.start) for a, b in objects], " ")

    def predicate_gap(self, block: Block) -> str:
        if gaps := [gap_before(self._text, group.predicate.start) for group in block.groups[1:]]:
            return next((gap for gap in gaps if "\n" in gap), " ")
        return self._predicate_gap or _gap_to(self._column(block.groups[0].predicate.start))

    def object_gap(self, group: Group) -> str:
        if group.values[1:]:
            return gap_before(self._text, group.values[1].start) or " "
        return self._object_gap or _gap_to(self._column(group.values[0].start))

    def description(self, triples: Sequence[Triple]) -> str:
        subject = self.term(triples[0].subject)
        if self.is_n_triples:
            return "\n".join(self._lines(triples))
        gap = self._predicate_gap or _gap_to(len(subject) + 1)
        first_gap = gap if "\n" in self._first_gap else self._first_gap
        return subject + first_gap + self._pairs(triples, gap) + self.marks["."]

    def pair(self, triple: Triple) -> str:
        return f"{self.predicate(triple.predicate)} {self.term(triple.object)}"

    def predicate(self, predicate: str) -> str:
        return self._type if predicate == TYPE else self.term(predicate)

    def term(self, node: Node) -> str:
        if isinstance(node, Literal):
            return self._literal(node)
        if is_blank(node):
            return f"_:{node}" if self.is_n_triples else self._blank(node)
        for prefix, namespace in self._prefixes:
            if node.startswith(namespace) and LOCAL_NAME.fullmatch(node, len(namespace)):
                return f"{prefix}:{node.removeprefix(namespace)}"
        return f"<{node if self.is_n_triples else relative(node)}>"

    def _literal(self, literal: Literal) -> str:
        text, language, datatype = literal
        if literal == TRUE and not self.is_n_triples:
            return text
        if language:
            return f"{quoted(text)}@{self._spellings.get(language, language)}"
        return quoted(text) + (f"^^{self.term(datatype)}" if datatype else "")

    def _blank(self, node: str) -> str:
        if items := self._patch.items(node):
            return f"( {' '.join(map(self.term, items))} )"
        if triples := self._patch.nested.get(node):
            return f"[ {self._pairs(triples, ' ')} ]"
        return "[]"

    def _pairs(self, triples: Sequence[Triple], gap: str) -> str:
        if not self.has_commas:
            return (self.marks[";"] + gap).join(map(self.pair, triples))
        pairs = []
        for predicate, run in groupby(triples, key=lambda triple: triple.predicate):
            name = self.predicate(predicate)
            aligned = f"{gap}{' ' * len(name)} " if "\n" in gap else " "
            separator = self.marks[","] + (self._object_gap or aligned)
            pairs.append(f"{name} {separator.join(self.term(each.object) for each in run)}")
        return (self.marks[";"] + gap).join(pairs)

    def _lines(self, triples: Sequence[Triple]) -> Iterator[str]:
        for triple in triples:
            yield f"{self.term(triple.subject)} {self.pair(triple)}{self.marks['.']}"
            yield from self._lines(self._patch.nested.get(triple.object, ()))

    def _usual_gap(self, neighbours: list[tuple[int, int]], default: str) -> str | None:
        """None if each term is aligned under the one before it, as Protégé has them."""
        gaps = [gap_before(self._text, later) or " " for _, later in neighbours]
        inside_a_line = [pair for pair in neighbours if "\n" not in gap_before(self._text, pair[0])]
        aligned = sum(self._column(one) == self._column(other) for one, other in inside_a_line)
        return None if 2 * aligned > len(inside_a_line) else commonest(gaps, default)

    def _column(self, offset: int) -> int:
        return offset - self._text.rfind("\n", 0, offset) - 1


class _Editor:
    def __init__(self, document: TurtleDocument, patch: Patch) -> None:
        self._document = document
        self._text = document.text
        self._patch = patch
        self._layout = _Layout(document, patch)
        self._sections = Sections(document.text, document.sections(), document.triples)
        self._blocks: dict[str, list[Block]] = defaultdict(list)
        for block in document.blocks:
            self._blocks[block.subject].append(block)
        self._following: dict[Value, list[Triple]] = defaultdict(list)
        """The new statements that go after each object."""

    def splices(self) -> Iterator[Splice]:
        patch = self._patch
        descriptions = [
            splice
            for subject, triples in patch.added.items()
            for splice in self._place(triples, self._blocks.get(subject, []))
        ]
        changed = {triple.subject for triple in (*patch.removed, *patch.replaced)}
        for subject in changed | patch.added.keys():
            for block in self._blocks.get(subject, ()):
                yield from self._edit(block)
        for item in self._document.list_items:
            yield from self._replace(item)
        yield from descriptions

    def _place(self, triples: list[Triple], blocks: list[Block]) -> Iterator[Splice]:
        """Note the object that each statement is to follow, or else write a new description."""
        kept = [groups for block in blocks if (groups := self._kept(block))]
        if self._layout.is_n_triples and blocks:
            offset = line_end(self._text, blocks[-1].values[-1].mark.end)
            yield Splice(offset, offset, "\n" + self._layout.description(triples))
        elif not kept:
            yield self._sections.insertion(triples, self._layout.description(triples))
        else:
            last = {_predicate(group): group.values[-1] for groups in kept for group in groups}
            # Going before the last predicate leaves the line with the full stop as it is.
            otherwise = max(kept, key=len)[-2:][0].values[-1]
            for triple in sorted(triples, key=lambda triple: triple.predicate not in last):
                self._following[last.get(triple.predicate, otherwise)].append(triple)

    def _kept(self, block: Block) -> list[Group]:
        removed = self._patch.removed
        groups = (
            Group(predicate, [value for value in values if value.triple not in removed])
            for predicate, values in block.groups
        )
        return [group for group in groups if group.values]

    def _edit(self, block: Block) -> Iterator[Splice]:
        kept = self._kept(block)
        if not kept and block.extent:
            yield cut_section(self._text, *block.extent)
            return
        yield from self._cuts(block)
        for group in kept:
            for value in group.values:
                if value is not group.values[-1]:
                    mark = value.mark.text
                elif group is not kept[-1]:
                    mark = self._mark(value, ";")
                else:
                    mark = block.values[-1].mark.text
                yield from self._replace(value)
                yield from self._end(block, group, value, mark)

    def _cuts(self, block: Block) -> Iterator[Splice]:
        """Whatever is first after a subject or a predicate closes up to it, if it has lost that."""
        removed = self._patch.removed
        is_first_in_block = "\n" not in gap_before(self._text, block.groups[0].predicate.start)
        for predicate, values in block.groups:
            is_emptied = all(value.triple in removed for value in values)
            if is_emptied:
                yield Splice(predicate.start, values[0].start)
            is_first_in_block &= is_emptied
            is_first = is_first_in_block or not is_emptied
            for value in values:
                is_first &= value.triple in removed
                if value.triple in removed:
                    end = value.mark.end
                    yield Splice(value.start, value.end)
                    yield Splice(value.mark.start, self._after_space(end) if is_first else end)

    def _replace(self, value: Value) -> Iterator[Splice]:
        if value.triple in self._patch.replaced:
            new = self._layout.term(self._patch.replaced[value.triple])
            yield Splice(value.start, value.end, new)

    def _end(self, block: Block, group: Group, value: Value, mark: str) -> Iterator[Splice]:
        """Write the statements that follow an object, and `mark` after the last."""
        layout = self._layout
        signs, texts = [], []
        previous = value.triple
        for triple in self._following.get(value, ()):
            if layout.has_commas and triple.predicate == previous.predicate == value.triple[1]:
                signs.append(",")
                texts.append(layout.object_gap(group) + layout.term(triple.object))
            else:
                signs.append(";")
                texts.append(layout.predicate_gap(block) + layout.pair(triple))
            previous = triple
        own_mark, *marks = [*(self._mark(value, sign) for sign in signs), mark]
        if own_mark != value.mark.text and value.mark.text:
            yield Splice(value.mark.start, value.mark.end, own_mark)
        elif own_mark != value.mark.text:
            yield Splice(value.end, value.end, own_mark)
        if texts:
            offset = line_end(self._text, value.mark.end) if "\n" in texts[0] else value.mark.end
            yield Splice(offset, offset, "".join(map("".join, zip(texts, marks, strict=True))))

    def _mark(self, value: Value, sign: str) -> str:
        return value.mark.text if value.mark.text.endswith(sign) else self._layout.marks[sign]

    def _after_space(self, offset: int) -> int:
        space = SPACE.match(self._text, offset)
        return space.end() if space else offset


def _predicate(group: Group) -> str:
    return group.values[0].triple.predicate


def _gap_to(column: int) -> str:
    return "\n" + " " * column
