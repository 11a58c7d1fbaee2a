"""The one exception that lexstore raises on purpose."""


class LexstoreError(Exception):
    """A fault that the user can put right. The message names its cause and the remedy."""
