"""Overlap profiles, which turn glosses and definitions into tokens."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from lexstore.db.connect import literal
from lexstore.db.database import Database
from lexstore.errors import LexstoreError, unknown
from lexstore.lexicon.snapshot import fetch
from lexstore.progress import note

Unit = Literal["word", "trigram"]
Compounds = Literal["none", "wordnet", "both"]

PRESETS = ("duluth1", "duluth2", "duluth3", "duluth4")
MAX_SETTING = 100_000

INDEX_GLOSSES = """
    delete from gloss_postings where profile = {0};
    insert into gloss_postings
    with chosen_profile as materialized (from profile_named({0}))
    select {0}, * from postings_under('chosen_profile') order by token
"""


@dataclass(frozen=True)
class Profile:
    """A row of the `profiles` view, whose column comments explain the settings."""

    name: str
    relations: list[str]
    stoplist: list[str]
    min_word_length: int
    gloss_size: int | None
    unit: Unit
    compounds: Compounds
    expand_definition: bool

    def __post_init__(self) -> None:
        for setting, choices in (("unit", get_args(Unit)), ("compounds", get_args(Compounds))):
            if getattr(self, setting) not in choices:
                raise LexstoreError(f"A profile's {setting} is one of: {', '.join(choices)}.")
        for setting in ("min_word_length", "gloss_size"):
            value = getattr(self, setting)
            if value is not None and not 1 <= value <= MAX_SETTING:
                raise LexstoreError(f"A profile's {setting} lies between 1 and {MAX_SETTING:,}.")

    def as_query(self) -> str:
        """The profile as a one-row query, which is how the macros take a profile."""
        return f"""
            select
                {literal(self.name)} as name,
                {_text_list(self.relations)} as relations,
                {_text_list(self.stoplist)} as stoplist,
                {self.min_word_length:d} as min_word_length,
                {self.gloss_size or "null"}::integer as gloss_size,
                {literal(self.unit)} as unit,
                {literal(self.compounds)} as compounds,
                {bool(self.expand_definition)} as expand_definition
        """


def _text_list(words: list[str]) -> str:
    # DuckDB parses one string much faster than a list of hundreds. No word here holds a space.
    return f"string_split({literal(' '.join(words))}, ' ')" if words else "[]::text[]"


def all_profiles(db: Database) -> dict[str, Profile]:
    columns = ", ".join(field.name for field in fields(Profile))
    rows = fetch(db, f"select {columns} from profiles order by name")
    return {row[0]: Profile(*row) for row in rows}


def load_profile(db: Database, name: str) -> Profile:
    profiles = all_profiles(db)
    if name.lower() not in profiles:
        raise unknown("profile", name, profiles)
    return profiles[name.lower()]


def keep_postings(db: Database, name: str) -> None:
    """Index the glosses under a profile, once."""
    if not fetch(db, "select 1 from gloss_postings where profile = {0} limit 1", name):
        note(f"Indexing the glosses for {name}, which is needed once.")
        with db.write() as connection:
            connection.execute(INDEX_GLOSSES.format(literal(name)))


def save_profile(db: Database, profile: Profile) -> None:
    with db.write() as connection:
        connection.execute(f"delete from saved_profiles where name = {literal(profile.name)}")
        connection.execute(f"insert into saved_profiles by name {profile.as_query()}")
        connection.execute(INDEX_GLOSSES.format(literal(profile.name)))


def remove_profile(db: Database, name: str) -> None:
    name = load_profile(db, name).name
    if name in PRESETS:
        raise LexstoreError(f"{name} is a preset. Only saved profiles can be removed.")
    with db.write() as connection:
        connection.execute(f"delete from saved_profiles where name = {literal(name)}")
        connection.execute(f"delete from gloss_postings where profile = {literal(name)}")
