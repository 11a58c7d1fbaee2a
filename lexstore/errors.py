"""The one exception that lexstore raises on purpose."""


class LexstoreError(Exception):
    """A fault that the user can put right. The message names its cause and the remedy."""


def missing_extra(feature: str, extra: str) -> LexstoreError:
    return LexstoreError(
        f'{feature} needs the {extra} extra. In lexstore\'s folder, run: pip install ".[{extra}]"'
    )
