"""The review app."""

from typing import TYPE_CHECKING

from lexstore.api.base import StoreBase

if TYPE_CHECKING:
    from lexstore.web.server import ReviewServer


class WebMethods(StoreBase):
    def review(self, run: int | None = None, *, port: int = 0) -> "ReviewServer":
        """Start the review app for a run, by default the latest of `place_batch`.

        It serves at the result's `url` until its `close()`. Port 0 stands for any free one.
        """
        from lexstore.web.server import ReviewServer

        return ReviewServer(self._db, run, port)
