"""Putting rows under one another without making a cycle."""


class Forest:
    def __init__(self) -> None:
        self._ancestor: dict[int, int] = {}

    def attach(self, row: int, parent: int) -> bool:
        """Put a row under another, unless it has a parent already or is above that row."""
        if row in self._ancestor or self._root(parent) == row:
            return False
        self._ancestor[row] = parent
        return True

    def _root(self, row: int) -> int:
        # Path compression, as in union-find: without it, a long chain of rows would be slow.
        while row in self._ancestor:
            above = self._ancestor[row]
            self._ancestor[row] = self._ancestor.get(above, above)
            row = self._ancestor[row]
        return row
