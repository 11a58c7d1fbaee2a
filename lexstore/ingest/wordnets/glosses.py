"""Splitting a WNDB gloss into its definition and its examples, as a reader would."""

import re

import pyarrow as pa

from lexstore.db.queries import table_of

INNER_QUOTATION = r'(?<=[\s("])"[\w\[-][^"]*"'
# A quotation whose closing mark is missing ends where the next one starts, or with the gloss.
# A mark between two letters is a mistyped apostrophe.
QUOTATION = rf'"(?!;\B|\s*$)((?:[^";]+|;(?!\s*"[^\s;])|\b"\b|{INNER_QUOTATION})*+)"?'
BRACKETS = r"\([^()]*\)"
CLAUSE = re.compile(rf'(?:[^;"(]+|{QUOTATION}|{BRACKETS}|[^;])+')
# The text before a clause's examples, which must follow punctuation. A quotation that is in
# brackets, or that continues a phrase, is not an example.
LEAD = re.compile(rf'((?>{BRACKETS}|[^"])*?)(?:^|[:,]|(?<=\)))\s*(?:e\.g\.,? *)?(?=")')
SPEECH = re.compile(r'"[^"]*[,?!]" [a-z]+ [a-z]')
QUOTED_SUBJECT = re.compile(r'"[^"]+"(?:,? (?:or |and )?"[^"]*")*+,? [a-z]')
CREDITED = re.compile(rf'{QUOTATION}(?:\s+(?:or|and)\s+(?="))?[-,.:\s]*([^"]*)')
# A remark such as (1858-1919) or (`soft' is nonstandard) belongs to the definition, not an example.
REMARK = re.compile(r"\([`\d].*\)")
EXAMPLES = pa.schema({"synset_id": pa.string(), "position": pa.int32(), "example": pa.string()})
CREDITS = pa.schema(dict.fromkeys(["synset_id", "element", "item", "attribute", "value"], "string"))


def split_glosses(synsets: pa.Table) -> tuple[pa.Table, pa.Table, pa.Table]:
    """The synsets with a `definition`, their examples, and the credits as `wordnet_details`."""
    definitions, examples, credits = [], [], []
    for id, gloss in zip(synsets["id"].to_pylist(), synsets["gloss"].to_pylist(), strict=True):
        definition, found = split_gloss(gloss) if '"' in gloss else (gloss.strip("; "), [])
        definitions.append(definition)
        for position, (example, credit) in enumerate(found, 1):
            examples.append((id, position, example))
            if credit:
                credits.append((id, "Example", example, "dc:source", credit))
    defined = synsets.append_column("definition", pa.array(definitions, pa.string()))
    return defined, table_of(examples, EXAMPLES), table_of(credits, CREDITS)


def split_gloss(gloss: str) -> tuple[str, list[tuple[str, str]]]:
    """The definition, and each example with its credit, which may be empty."""
    defining, examples = [], []
    for match in CLAUSE.finditer(gloss):
        clause, is_first = match[0], match.start() == 0
        lead = LEAD.match(clause) if '"' in clause else None
        quoted = clause[lead.end() :] if lead else ""
        if clause.count('"') == 1 and clause.endswith('"'):
            # A lone closing quote: a stray in the first clause, else an example's end.
            if is_first:
                defining.append(clause[:-1])
            else:
                examples.append((clause.strip('" '), ""))
        elif lead and SPEECH.match(quoted):
            defining.append(lead[1])
            examples.append((quoted.strip(), ""))
        elif not lead or QUOTED_SUBJECT.match(quoted) or (is_first and not lead[1]):
            defining.append(clause)
        else:
            defining.append(lead[1])
            for text, after in CREDITED.findall(quoted):
                if is_remark := REMARK.match(after):
                    defining.append(f" {after}")
                examples.append((text, "" if is_remark else after.strip("() ")))
    definition = ";".join(filter(str.strip, defining)).strip(";:, ")
    return definition, [example for example in examples if example[0].strip()]
