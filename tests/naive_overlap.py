"""The overlap score, worked out the slow and obvious way."""


def naive_phrases(query, gloss):
    query, gloss, phrases = list(query), list(gloss), []
    for size in range(min(len(query), len(gloss)), 0, -1):
        for i in range(len(query) - size + 1):
            for j in range(len(gloss) - size + 1):
                phrase = query[i : i + size]
                if None not in phrase and phrase == gloss[j : j + size]:
                    phrases.append(" ".join(phrase))
                    query[i : i + size] = gloss[j : j + size] = [None] * size
    return phrases


def naive_score(query, gloss):
    return sum(len(phrase.split()) ** 2 for phrase in naive_phrases(query, gloss))
