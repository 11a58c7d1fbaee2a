"""Where each statement stands in the text of a valid Turtle file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise, repeat
from typing import NamedTuple

from lexstore.export.rdf.patch import LayoutError, Section
from lexstore.export.rdf.triples import FIRST, NIL, REST, Triple, renamed, stable_names, triple_of
from lexstore.ingest.taxonomies import rdf

URI = r"<[^>]*+>"
NAME_CHARACTER = r"""[^\s;,\[\]()<>"'\#.\\]"""
NAME = rf"(?:{NAME_CHARACTER}++|\\.|\.++(?={NAME_CHARACTER}))++"
STRING = "|".join(
    rf"{q * 3}(?:[^{q}\\]++|\\.|{q}(?!{q * 2}))*+{q * 3}|{q}(?:[^{q}\\]++|\\.)*+{q}" for q in "\"'"
)
LITERAL = rf"(?:{STRING})(?:\s*@[\w-]+|\s*\^\^\s*(?:{URI}|{NAME}))?"
TOKEN = re.compile(rf"(?:\s++|#.*+)*+({URI}|{LITERAL}|[;,\[\]()]|\.(?!\d)|{NAME}|.|\Z)")


class Token(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Value:
    """An object. Its `mark` is the comma, semicolon or full stop after it, and the space."""

    start: int
    end: int
    mark: Token = field(init=False)
    triple: Triple = field(init=False)


class Group(NamedTuple):
    predicate: Token
    values: list[Value]


@dataclass(slots=True, eq=False)
class Block:
    """A subject's predicates and objects. `extent` is set unless it is inside another block."""

    groups: list[Group] = field(default_factory=list)
    extent: tuple[int, int] | None = None

    @property
    def values(self) -> list[Value]:
        return [value for group in self.groups for value in group.values]

    @property
    def subject(self) -> str:
        return self.groups[0].values[0].triple.subject


class TurtleDocument:
    """Finds only the extents of terms.

    pyoxigraph says what they mean, from a copy in which each statement is written out in full.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[Block] = []
        self.list_items: list[Value] = []
        self._tokens = _tokens(text)
        self._next = next(self._tokens)
        self._end = 0
        self._blank_numbers = count()
        self._lines: list[str] = []
        self._values: list[Value | None] = []
        self._declared: dict[str, str] = {}
        self._unsteady_prefixes: set[str] = set()
        while self._next.text:
            if self._next.text.lower().removeprefix("@") in ("prefix", "base"):
                self._directive()
            else:
                self._statement()
        self._resolve()

    def sections(self) -> list[Section]:
        return [Section(block.subject, *block.extent) for block in self.blocks if block.extent]

    def _resolve(self) -> None:
        parser = rdf.statements("\n".join(self._lines), "turtle")
        triples = list(map(triple_of, parser))
        if len(triples) != len(self._values):
            raise LayoutError
        self.triples = renamed(triples, stable_names(triples))
        for value, triple in zip(self._values, self.triples, strict=True):
            if value:
                value.triple = triple
        self.prefixes = {
            p: uri for p, uri in parser.prefixes.items() if p not in self._unsteady_prefixes
        }
        """Those that mean the same in every statement."""

    def _take(self) -> Token:
        token, self._next = self._next, next(self._tokens)
        if not token.text:
            raise LayoutError
        self._end = token.end
        return token

    def _expect(self, text: str) -> None:
        if self._take().text != text:
            raise LayoutError

    def _directive(self) -> None:
        words = [self._take().text, self._take().text]
        if words[0].lower().endswith("prefix"):
            prefix, namespace = words[1].removesuffix(":"), self._take().text
            words.append(namespace)
            if self._values and self._declared.get(prefix) != namespace:
                self._unsteady_prefixes.add(prefix)
            self._declared[prefix] = namespace
        if words[0].startswith("@"):
            words.append(self._take().text)
        self._lines.append(" ".join(words))

    def _statement(self) -> None:
        start = self._next.start
        subject = self._term()
        if self._next.text != ".":
            self._block(subject)
        self._expect(".")
        self.blocks[-1].extent = start, self._end

    def _block(self, subject: str) -> None:
        block = Block()
        while self._next.text not in (".", "]"):
            predicate = self._take()
            group = Group(predicate, [self._value(subject, predicate.text)])
            while self._next.text == ",":
                self._take()
                group.values.append(self._value(subject, predicate.text))
            block.groups.append(group)
            while self._next.text == ";":
                self._take()
        if block.groups:
            self.blocks.append(block)

    def _value(self, subject: str, predicate: str) -> Value:
        start = self._next.start
        object = self._term()
        value, following = Value(start, self._end), self._next
        if following.text not in (",", ";", "."):
            value.mark = Token("", value.end, value.end)
        elif "#" in self.text[value.end : following.start]:
            value.mark = following
        else:
            value.mark = Token(self.text[value.end : following.end], value.end, following.end)
        self._state(subject, predicate, object, value)
        return value

    def _term(self) -> str:
        """The term as it is written, or a name for it if it is a blank node or a list."""
        text = self._take().text
        if text == "[":
            node = self._new_blank()
            self._block(node)
            self._expect("]")
            return node
        return self._list() if text == "(" else text

    def _list(self) -> str:
        nodes = []
        while self._next.text != ")":
            nodes.append(self._new_blank())
            self.list_items.append(self._value(nodes[-1], f"<{FIRST}>"))
        self._take()
        nodes.append(f"<{NIL}>")
        for node, rest in pairwise(nodes):
            self._state(node, f"<{REST}>", rest)
        return nodes[0]

    def _new_blank(self) -> str:
        return f"_:unnamed-node-{next(self._blank_numbers)}"

    def _state(self, subject: str, predicate: str, object: str, value: Value | None = None) -> None:
        self._lines.append(f"{subject} {predicate} {object} .")
        self._values.append(value)


def _tokens(text: str) -> Iterator[Token]:
    """At the end of the text come empty ones."""
    for found in TOKEN.finditer(text):
        yield Token(found[1], *found.span(1))
    yield from repeat(Token("", len(text), len(text)))
