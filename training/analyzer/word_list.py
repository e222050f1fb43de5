"""Builds the shipped dictionary from labelled sentences, our conjugator and simplemma's list of words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product

from rulse.analysis.dictionary import Dictionary, Reading
from rulse.analysis.spelling import enclitic_splits, unaccent

from .conjugation import Conjugation, conjugations
from .conventions import PERSONAL_PRONOUNS, QUESTION_WORDS, normalise_word, verb_tag
from .trees import Node, Tree, make_tag

Row = tuple[str, str, str]  # spelling, lemma, tag
AUXILIARIES = ("ser", "estar", "haber", "poder", "deber", "ir", "querer", "saber", "soler")
INTERJECTIONS = "hola adiós ay oh eh uf ojalá vale vaya chao ok okay gracias perdón ah bah guau ups jaja jajaja olé"
ADVERBS = "ahorita aprisa deprisa adondequiera anteayer anteanoche enseguida despacito cerquita tempranito"
HUNDREDS = "doscient trescient cuatrocient quinient seiscient setecient ochocient novecient"
PARTS_OF_SPEECH = {"AUX": "VERB", "ADJ": "NOUN"}  # counted together
cached_verb_tag = cache(verb_tag)


def simplemma_words() -> dict[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return dict(DefaultDictionaryFactory().get_dictionary("es").items())


def verb_tables(lemma_of: Mapping[str, str]) -> dict[str, Conjugation]:
    return dict(conjugations(lemma_of))


@cache
def nominal_tag(upos: str, gender: str, number: str, participle: bool = False) -> str:
    feats = {"Number": number} | ({"Gender": gender} if gender else {})
    return make_tag(upos, feats | ({"VerbForm": "Part"} if participle else {}))


def plural(word: str, lemma_of: Mapping[str, str]) -> str:
    if word[-1] in "aeiouáéó":
        return word + "s"
    if word[-1] in "sx" and unaccent(word[-2]) == word[-2] and len(re.findall("[aeiouáéíóú]+", word)) > 1:
        return word
    stem = word[:-2] + unaccent(word[-2]) + word[-1].replace("z", "c")
    guesses = (stem + "es", word + "es", word + "s")
    return next((guess for guess in guesses if guess in lemma_of), guesses[0 if word[-1] in "lrndzs" else 2])


def nominal_rows(lemma_of: Mapping[str, str], verbs: Mapping[str, Conjugation]) -> Iterator[Row]:
    """simplemma gives no parts of speech, so whatever is not a verb may be a noun or an adjective."""
    for form, lemma in lemma_of.items():
        if not form.isalpha() or len(form) < 3 or lemma in verbs or len(lemma) < 3:
            continue
        if form[0].isupper():
            yield form.lower(), form.lower(), "PROPN "
        elif form.endswith("mente") and len(form) > 8:
            yield form, form, "ADV "
        elif form == lemma or (form[-1] == "a" and lemma[-1] != "a"):
            masculine = next((m for m in (lemma, form[:-1] + "o") if m != form and lemma_of.get(m) == m), form)
            adjective = masculine if form[-1] == "a" else form
            gender = {"o": "Masc", "a": "Fem" if adjective != form else ""}.get(form[-1], "")
            for spelling, number in ((form, "Sing"), (plural(form, lemma_of), "Plur")):
                for noun_gender in [gender] if gender else ["Masc", "Fem"]:
                    yield spelling, form, nominal_tag("NOUN", noun_gender, number)
                yield spelling, adjective, nominal_tag("ADJ", gender, number)
        elif form != plural(lemma, lemma_of) and form in (lemma + "s", lemma + "es", lemma[:-1] + "os"):
            yield form, lemma, nominal_tag("NOUN", "Masc", "Plur")


def verb_rows(verbs: Mapping[str, Conjugation]) -> Iterator[Row]:
    for lemma, table in verbs.items():
        if (lemma[-2] in "ae" and len(lemma) > 4 and lemma != "haber") or lemma in ("decir", "venir"):
            voseo_command = lemma[:-2] + {"a": "á", "e": "é", "i": "í"}[lemma[-2]]
            yield voseo_command, lemma, cached_verb_tag("vmm02s0", "VERB")
        for form, eagles in table:
            for upos in ("VERB", "AUX") if lemma in AUXILIARIES else ("VERB",):
                yield form, lemma, cached_verb_tag(eagles, upos)
            if eagles[2] == "p" and lemma not in ("ser", "estar", "haber"):
                gender, number = "Masc" if eagles[6] == "m" else "Fem", "Sing" if eagles[5] == "s" else "Plur"
                yield form, re.sub("[oa]s?$", "o", form), nominal_tag("ADJ", gender, number, participle=True)


def derived_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """Diminutives and superlatives of common words, which no list has in full."""
    for spelling, lemma, tag in rows:
        upos = tag.partition(" ")[0]
        if spelling != lemma or upos not in ("NOUN", "ADJ") or len(lemma) < 4 or not lemma.isalpha():
            continue
        stem = re.sub("i?[aeo]$", "", unaccent(lemma))
        stem = re.sub("z$", "c", re.sub("g$", "gu", re.sub("c$", "qu", stem)))
        for (vowel, gender), (ending, number) in product((("o", "Masc"), ("a", "Fem")), (("", "Sing"), ("s", "Plur"))):
            if upos == "ADJ":
                feats = {"Degree": "Abs", "Gender": gender, "Number": number}
                yield f"{stem}ísim{vowel}{ending}", lemma, make_tag("ADJ", feats)
            if lemma[-1] == vowel or (upos == "ADJ" and lemma[-1] == "o"):
                yield f"{stem}it{vowel}{ending}", lemma, nominal_tag(upos, gender, number)


def agreeing_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """All four forms of adjectives in -o: simplemma lists enferma and limpias only under verbs."""
    for spelling, lemma, tag in rows:
        if spelling == lemma and lemma.endswith("o") and tag in ("ADJ ", nominal_tag("ADJ", "Masc", "Sing")):
            for ending, gender, number in (("a", "Fem", "Sing"), ("as", "Fem", "Plur"), ("os", "Masc", "Plur")):
                yield lemma[:-1] + ending, lemma, nominal_tag("ADJ", gender, number)


def closed_class_rows() -> Iterator[Row]:
    """Words of conversation that news text has seldom or never."""
    for form, (lemma, tag) in PERSONAL_PRONOUNS.items():
        yield form, lemma, tag
    for form in QUESTION_WORDS:
        for upos in ("PRON", "DET") if form.startswith(("qué", "cuánt")) else ("PRON",):
            node = Node(form, tag=f"{upos} ")
            normalise_word(node)
            yield form, node.lemma, node.tag
    yield "té", "té", nominal_tag("NOUN", "Masc", "Sing")  # too short to be taken from the word list
    for form in ADVERBS.split():
        yield form, form, "ADV "
    for stem, ending in product(HUNDREDS.split(), ("os", "as")):
        yield stem + ending, stem + "os", "NUM NumType=Card"
    for form in INTERJECTIONS.split():
        yield form, form, "INTJ "
    for ending, number in (("", "Sing"), ("s", "Plur")):
        owned = {"Number": number, "Poss": "Yes", "PronType": "Prs"}
        for lemma, person in (("mi", "1"), ("tu", "2")):
            yield lemma + ending, lemma, make_tag("DET", owned | {"Person": person, "Number[psor]": "Sing"})
        owners = (("mí", "1", "Sing"), ("tuy", "2", "Sing"), ("nuestr", "1", "Plur"), ("vuestr", "2", "Plur"))
        for (stem, person, count), (vowel, gender) in product(
            (*owners, ("suy", "3", "")), (("o", "Masc"), ("a", "Fem"))
        ):
            feats = owned | {"Person": person, "Gender": gender} | ({"Number[psor]": count} if count else {})
            for upos in ("PRON", "DET") if count == "Plur" else ("PRON",):
                yield stem + vowel + ending, stem + "o", make_tag(upos, feats)


def attested_rows(trees: list[Tree], verbs: Mapping[str, Conjugation]) -> tuple[set[Row], Counter[str]]:
    """The readings that the sentences show often enough not to be slips, and how often each form occurs."""
    lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    forms: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for tree in trees:
        for index, node in enumerate(tree):
            form = node.form.lower()
            if not re.fullmatch(r"[^\W\d_]+([-.]+[^\W\d_]*)*", form) or not re.fullmatch(r"[^ ;]+", node.lemma):
                continue
            if node.upos == "PROPN":
                names[form] += node.form[0].isupper() and (index > 0 or node.deprel == "nsubj")
            elif node.upos not in ("PUNCT", "X"):
                forms[form] += 1
                lemmas[form, node.tag][node.lemma.lower()] += 1
    verb_forms = {form for lemma, table in verbs.items() if forms[lemma] > 2 for form, _ in table}
    rows = {
        (form, form, "PROPN ")
        for form, count in names.items()
        if count > max(forms[form] / 2, 3 if form in verb_forms else bool(forms[form]))
    }
    tag_counts = Counter(tag for (_, tag), counts in lemmas.items() for _ in range(min(3, counts.total())))
    for (form, tag), counts in lemmas.items():
        lemma, count = counts.most_common(1)[0][0], counts.total()
        is_verb = tag.startswith(("VERB", "AUX"))
        enough = count >= 0.03 * forms[form] or (count >= 8 and count >= 0.002 * forms[form])
        if enough and tag_counts[tag] >= 3 and not (is_verb and (lemma in verbs or not lemma.endswith("r"))):
            if tag.startswith(("NOUN", "ADJ")) and (form in PERSONAL_PRONOUNS or names[form] > 8 * forms[form]):
                continue
            rows.add((form, lemma, tag))
    return rows, forms + names


def verbs_with_enclitics(words: set[str], lemma_of: Mapping[str, str], verbs: Mapping[str, Conjugation]) -> set[str]:
    """Entries such as ducharse and lárgate, which the analyzer must split and not look up."""
    commands = {unaccent(form) for table in verbs.values() for form, eagles in table if eagles[2] == "m"}
    return {
        word
        for word in words
        for host, clitics in enclitic_splits(word)
        if (host in verbs and clitics[0] == "se" and len(host) > 3)
        or (
            host not in commands
            and unaccent(host) in commands
            and word not in lemma_of
            and word.title() not in lemma_of
        )
        if lemma_of.get(word) not in verbs or host in verbs
    }


def part_of_speech(tag: str) -> str:
    upos = tag.partition(" ")[0]
    return PARTS_OF_SPEECH.get(upos, upos)


def build_dictionary(
    trees: list[Tree], lemma_of: Mapping[str, str], verbs: Mapping[str, Conjugation], tags: list[str] | None = None
) -> Dictionary:
    """With `tags`, readings under any other tag are left out."""
    attested, form_counts = attested_rows(trees, verbs)
    counts = Counter((node.lemma.lower(), part_of_speech(node.tag)) for tree in trees for node in tree)

    def frequency(row: Row) -> int:
        return counts[row[1], part_of_speech(row[2])].bit_length()

    closed = set(closed_class_rows())
    settled = {(spelling, part_of_speech(tag)) for spelling, _, tag in closed}
    rows = closed | {row for row in attested if (row[0], part_of_speech(row[2])) not in settled}
    seen = {(spelling, tag.partition(" ")[0]) for spelling, _, tag in rows}
    common = {spelling for spelling, _, tag in rows if form_counts[spelling] >= 10 and tag != "PROPN "}
    function_words = {spelling for spelling, upos in seen if upos in ("DET", "PRON", "ADP", "SCONJ")}
    typed = {unaccent(spelling) for spelling in common}
    for row in verb_rows(verbs):  # an unheard-of verb does not compete with a common word
        if row[0] in typed and frequency(row) < (2 if row[0] in common else 4):
            continue
        if row[0] not in common or (frequency(row) > 1 and (row[0], "ADJ" if row[2][0:3] == "ADJ" else "") not in seen):
            rows.add(row)
    for row in nominal_rows(lemma_of, verbs):
        if (row[0], row[2].partition(" ")[0]) not in seen and (row[0] not in common or frequency(row) > 3):
            rows.add(row)
    rows |= {row for row in agreeing_rows(attested) if (row[0], "ADJ") not in seen and row[0] not in function_words}
    known = {spelling for spelling, _, _ in rows if "ísim" not in spelling}
    derived = {row for row in derived_rows([row for row in attested if frequency(row) > 1]) if row[0] not in known}
    replaced = {spelling for spelling, _, _ in derived} | verbs_with_enclitics(known, lemma_of, verbs)
    rows -= {row for row in rows if row[0] == "té" and row not in closed}
    possessives = {spelling for spelling, _, tag in closed if "Poss=Yes" in tag and tag.startswith("PRON")}
    rows = {row for row in rows if row[0] not in replaced and (row[0] not in possessives or row in closed)} | derived
    tags = tags or sorted({tag for _, _, tag in rows} | {"PUNCT ", "SYM ", "X ", "NOUN ", "NUM NumType=Card"})
    numbers = {tag: number for number, tag in enumerate(tags)}
    readings = (Reading(row[0], row[1], numbers[row[2]], frequency(row)) for row in rows if row[2] in numbers)
    return Dictionary.from_readings(tags, readings)
