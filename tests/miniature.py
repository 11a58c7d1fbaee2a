"""A made-up wordnet that is small enough to work figures out on by hand, written as WNDB files.

A synset is (key, category, lemmas, gloss, pointers). Its offset is its place in the list, from 1,
so `entity` is 00000001-n. A word's senses are numbered in list order. Inverse pointers are added.
"""

from collections import defaultdict

from lexstore.ingest.wordnets.wndb_codes import CATEGORIES, POS_FILES

SYNSETS = [
    ("entity.n", "noun.Tops", "entity", "whatever exists", ""),
    ("animal.n", "noun.animal", "animal beast", "a living creature that moves", "@ entity.n"),
    ("carnivore.n", "noun.animal", "carnivore", "an animal that eats meat", "@ animal.n"),
    ("pet.n", "noun.animal", "pet", "a tame animal kept at home", "@ animal.n"),
    ("feline.n", "noun.animal", "feline", "a carnivore with sharp claws", "@ carnivore.n"),
    ("cat.n", "noun.animal", "cat", 'a small feline with soft fur; "the cat purred"', "@ feline.n"),
    ("lion.n", "noun.animal", "lion", "a large tawny feline with a mane", "@ feline.n %p mane.n"),
    ("cheetah.n", "noun.animal", "cheetah", "a swift feline with spotted fur", "@ feline.n"),
    ("dog.n", "noun.animal", "dog domestic_dog", "a carnivore that barks", "@ carnivore.n @ pet.n"),
    ("part.n", "noun.body", "body_part", "a piece of an animal", "@ entity.n"),
    ("mane.n", "noun.body", "mane", "long hair on the neck", "@ part.n"),
    ("tooth.n", "noun.body", "tooth", "a hard body part for biting", "@ part.n"),
    ("food.n", "noun.food", "food", "anything eaten or drunk", "@ entity.n"),
    ("ice_cream.n", "noun.food", "ice_cream", "a sweet frozen food made of milk", "@ food.n"),
    ("sundae.n", "noun.food", "sundae", "ice cream topped with fruit", "@ ice_cream.n"),
    ("hot_dog.n", "noun.food", "hot_dog dog", "a sausage served in a bun", "@ food.n"),
    ("drink.n", "noun.food", "drink beverage", "a liquid food", "@ food.n"),
    ("coffee.n", "noun.food", "coffee", "a hot drink brewed from roasted beans", "@ drink.n"),
    ("tool.n", "noun.artifact", "tool", "a thing used for work", "@ entity.n"),
    ("saw.n", "noun.artifact", "saw", "a tool with teeth for cutting wood", "@ tool.n"),
    ("person.n", "noun.person", "person", "a human being", "@ entity.n"),
    ("singer.n", "noun.person", "singer", "a person who sings", "@ person.n + sing.v"),
    ("dylan.n", "noun.person", "Dylan Bob_Dylan", "a singer from Minnesota", "@i singer.n"),
    ("move.v", "verb.motion", "move", "go from one place to another", ""),
    ("run.v", "verb.motion", "run", 'move fast on foot; "the dog ran home"', "@ move.v"),
    ("sprint.v", "verb.motion", "sprint", "run at top speed", "@ run.v"),
    ("see.v", "verb.perception", "see", "notice with the eyes", ""),
    ("sing.v", "verb.creation", "sing", "make music with the voice", ""),
    ("good.a", "adj.all", "good", "of high quality", "! bad.a"),
    ("bad.a", "adj.all", "bad", "of low quality", ""),
    ("superb.s", "adj.all", "superb good(p)", "of the very highest quality", "& good.a"),
    ("fast.r", "adv.all", "fast quickly", "at high speed", ""),
]  # fmt: skip
EXCEPTIONS = {"n": "teeth tooth\n", "v": "ran run\nsaw see\n", "a": "better good\n", "r": ""}
COUNTS = "cat%1:05:00:: 1 4\ndog%1:05:00:: 1 10\ndog%1:13:00:: 2 1\nrun%2:38:00:: 1 6\n"

INVERSES = {"@": "~", "@i": "~i", "%p": "#p", "+": "+", "!": "!", "&": "&"}
BETWEEN_WORDS = ("+", "!")
VERB_FRAME = " 01 + 02 00"


def synset_id(key, synsets=SYNSETS):
    offset = [synset[0] for synset in synsets].index(key) + 1
    return f"{offset:08}-{key[-1]}"


def write_wndb(folder, synsets=SYNSETS):
    pointers = defaultdict(list)
    for key, *_, links in synsets:
        for symbol, target in zip(links.split()[::2], links.split()[1::2], strict=True):
            pointers[key].append((symbol, target))
            pointers[target].append((INVERSES[symbol], key))

    data, index = defaultdict(str), defaultdict(lambda: defaultdict(list))
    for key, category, lemmas, gloss, _ in synsets:
        offset, kind = synset_id(key, synsets).split("-")
        pos, words = kind.replace("s", "a"), lemmas.split()
        fields = [offset, f"{CATEGORIES.index(category):02}", kind, f"{len(words):02x}"]
        fields += [f"{word} 0" for word in words]
        fields.append(f"{len(pointers[key]):03}")
        for symbol, target in pointers[key]:
            ends = "0101" if symbol in BETWEEN_WORDS else "0000"
            fields += [symbol, synset_id(target, synsets).replace("-", " "), ends]
        data[pos] += f"{' '.join(fields)}{VERB_FRAME if pos == 'v' else ''} | {gloss}\n"
        for word in words:
            index[pos][word.lower().partition("(")[0]].append(offset)

    folder.mkdir(parents=True, exist_ok=True)
    for pos, name in POS_FILES.items():
        entries = [
            f"{word} {pos} {len(offsets)} 0 {len(offsets)} 0 {' '.join(offsets)}\n"
            for word, offsets in sorted(index[pos].items())
        ]
        (folder / f"data.{name}").write_text("  1 WordNet 0.1 Copyright nobody\n" + data[pos])
        (folder / f"index.{name}").write_text("".join(entries))
        (folder / f"{name}.exc").write_text(EXCEPTIONS[pos])
    (folder / "cntlist.rev").write_text(COUNTS)
    return folder
