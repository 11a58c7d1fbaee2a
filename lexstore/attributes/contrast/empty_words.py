"""Words that would be no use in a contrast, beyond the store's stop words."""

_SCAFFOLDING = """
    able act action amount associated based belonging capable cause causing characteristic
    characterized chiefly class come common commonly comprising considered consist consisting
    contain containing designed due equipped etc example extremely family followed form found
    general generally genus get give given go group having highly include intended involving keep
    kind kinds know known largely let located lot made mainly make manner means member mostly name
    noted number numerous obtained occurring order originally part particular physical piece
    produced property provide put quality regarded related relating relatively resembling set
    several similar situated sort species state take term thing type types typical typically use
    using variety way well widely
"""
_NUMBERS = "two three four five six seven eight nine ten first second"
_VAGUE_KINDS = """
    abstraction agent artifact attribute being container entity feature instrumentality matter
    measure object organism quantity solid substance unit whole
"""
# A language model's predictions of a person's sex are stereotypes. If it is a fact, a gloss says
# so.
_SEXES = "boy female feminine girl lady male man masculine men woman women"

EMPTY_WORDS = frozenset(f"{_SCAFFOLDING} {_NUMBERS} {_VAGUE_KINDS}".split())
STEREOTYPES = frozenset(_SEXES.split())
