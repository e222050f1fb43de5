"""Spanish conjugation. A verb's stem change is the one that best explains a list of attested forms."""

import re
from collections.abc import Iterator, Mapping

PERSONS = ("1s", "2s", "3s", "1p", "2p", "3p")
Conjugation = list[tuple[str, str]]  # form, EAGLES tag

# Verbs that conjugate alike with any prefix: first person, strong past stem, future stem, command, participle.
FAMILIES = {
    "tener": ("tengo", "tuv", "tendr", "tén", ""),
    "venir": ("vengo", "vin", "vendr", "vén", ""),
    "poner": ("pongo", "pus", "pondr", "pón", "puesto"),
    "hacer": ("hago", "hic", "har", "haz", "hecho"),
    "facer": ("fago", "fic", "far", "faz", "fecho"),
    "bendecir": ("bendigo", "bendij", "", "", ""),
    "maldecir": ("maldigo", "maldij", "", "", ""),
    "decir": ("digo", "dij", "dir", "", "dicho"),
    "traer": ("traigo", "traj", "", "", ""),
    "caer": ("caigo", "", "", "", ""),
    "salir": ("salgo", "", "saldr", "sal", ""),
    "valer": ("valgo", "", "valdr", "", ""),
    "ducir": ("duzco", "duj", "", "", ""),
    "querer": ("", "quis", "querr", "", ""),
    "poder": ("", "pud", "podr", "", ""),
    "caber": ("quepo", "cup", "cabr", "", ""),
    "oír": ("oigo", "", "", "", ""),
    "olver": ("", "", "", "", "uelto"),
    "abrir": ("", "", "", "", "abierto"),
    "cubrir": ("", "", "", "", "cubierto"),
    "scribir": ("", "", "", "", "scrito"),
    "morir": ("", "", "", "", "muerto"),
}
SINGLE_VERBS = {
    "decir": ("digo", "dij", "dir", "di", "dicho"),
    "andar": ("", "anduv", "", "", ""),
    "estar": ("", "estuv", "", "", ""),
    "haber": ("hayo", "hub", "habr", "", ""),
    "saber": ("sepo", "sup", "sabr", "", ""),
    "ser": ("seo", "", "", "sé", ""),
    "ir": ("vayo", "", "", "ve", ""),
    "ver": ("veo", "", "", "", "visto"),
    "prever": ("preveo", "", "", "", "previsto"),
    "romper": ("", "", "", "", "roto"),
}
# Whole tenses, in the order of PERSONS.
IRREGULAR_TENSES = {
    "ser": {"ip": "soy eres es somos sois son", "ii": "era eras era éramos erais eran"},
    "ir": {"ip": "voy vas va vamos vais van", "ii": "iba ibas iba íbamos ibais iban"},
    "estar": {"ip": "estoy estás está estamos estáis están", "sp": "esté estés esté estemos estéis estén"},
    "haber": {"ip": "he has ha hemos habéis han"},
    "saber": {"ip": "sé sabes sabe sabemos sabéis saben"},
    "dar": {
        "ip": "doy das da damos dais dan",
        "sp": "dé des dé demos deis den",
        "is": "di diste dio dimos disteis dieron",
    },
    "ver": {
        "ip": "veo ves ve vemos veis ven",
        "ii": "veía veías veía veíamos veíais veían",
        "is": "vi viste vio vimos visteis vieron",
    },
    "prever": {
        "ip": "preveo prevés prevé prevemos prevéis prevén",
        "ii": "preveía preveías preveía preveíamos preveíais preveían",
    },
}
for _verb in ("ser", "ir"):
    IRREGULAR_TENSES[_verb]["is"] = "fui fuiste fue fuimos fuisteis fueron"
EXTRA_FORMS = {
    "haber": [("hay", "vmip3s0")],
    "ser": [("sos", "vmip2s0")],
    "ir": [("vamos", "vmm01p0")],
    "freír": [("frito", "vmp00sm")],
    "imprimir": [("impreso", "vmp00sm")],
}
# The stem's last such vowel, what it becomes under stress, and what it becomes before a rising ending in -ir verbs.
STEM_CHANGES = (
    *(("", "", ""), ("e", "ie", "i"), ("o", "ue", "u"), ("e", "i", "i"), ("i", "í", "i"), ("u", "ú", "u")),
    *(("u", "ue", "u"), ("i", "ie", "i"), ("o", "üe", "o"), ("o", "hue", "o"), ("e", "ye", "i"), ("e", "í", "i")),
)
_BEFORE_FRONT_VOWEL = (("gu", "gü"), ("g", "gu"), ("c", "qu"), ("z", "c"))
_BEFORE_BACK_VOWEL = (("gu", "g"), ("qu", "c"), ("g", "j"), ("c", "z"))


def attach(stem: str, ending: str, infinitive: str) -> str:
    """Join a stem and an ending, keeping the stem's last sound."""
    first_class = infinitive.endswith("ar")
    if ending[0] in ("eé" if first_class else "aáo"):
        if not first_class and re.search("[aeou]c$", stem) and not infinitive.endswith(("cocer", "mecer")):
            return stem[:-1] + "zc" + ending
        if infinitive.endswith(("manecer", "emecer", "rmecer")):
            return stem[:-1] + "zc" + ending
        for old, new in _BEFORE_FRONT_VOWEL if first_class else _BEFORE_BACK_VOWEL:
            if stem.endswith(old):
                return stem.removesuffix(old) + new + ending
    if first_class:
        return stem + ending
    vowel_stem = re.search("([aeoü]|(?<![gq])[uú])$", stem)
    if re.match("i[eéó]", ending):
        if stem.endswith(("ñ", "ll", "i")):
            return stem + ending[1:]
        if vowel_stem or not stem:
            return stem + "y" + ending[1:]
    elif ending[0] == "i" and stem.endswith(("a", "e", "o")) and not ending.startswith("ir"):
        return stem + "í" + ending[1:]
    elif ending[0] in "aeoá" and vowel_stem and infinitive.endswith(("uir", "oír")):
        return stem + "y" + ending
    return stem + ending


def exceptions(infinitive: str) -> tuple[str, ...]:
    if infinitive in SINGLE_VERBS:
        return SINGLE_VERBS[infinitive]
    for family, parts in FAMILIES.items():
        if infinitive.endswith(family):
            prefix = infinitive.removesuffix(family)
            bare = str.maketrans("" if prefix else "éó", "" if prefix else "eo")  # ten, but mantén
            return tuple(part and prefix + part.translate(bare) for part in parts)
    return ("",) * 5


def conjugate(infinitive: str, change: tuple[str, str, str]) -> Conjugation:
    stem, vowel = infinitive[:-2], infinitive[-2].replace("í", "i")
    first_person, strong_past, future, command, participle = exceptions(infinitive)
    stressed = raised = stem
    if change[0]:
        before, _, after = stem.rpartition(change[0])
        stressed = before + change[1] + after
        raised = before + change[2] + after if vowel == "i" or infinitive == "poder" else stem

    def forms(stems: list[str], endings: str) -> list[str]:
        return [attach(base, ending, infinitive) for base, ending in zip(stems, endings.split(), strict=True)]

    def by_class(ar: str, er: str, ir: str = "") -> str:
        return {"a": ar, "e": er, "i": ir or er}[vowel]

    present = by_class("o as a amos áis an", "o es e emos éis en", "o es e imos ís en")
    subjunctive = by_class("e es e emos éis en", "a as a amos áis an")
    weak = raised if vowel == "i" else stem
    tenses = {
        "ip": forms([stressed] * 3 + [stem] * 2 + [stressed], present),
        "sp": forms([stressed] * 3 + [weak] * 2 + [stressed], subjunctive),
        "ii": forms([stem] * 6, by_class("aba abas aba ábamos abais aban", "ía ías ía íamos íais ían")),
        "is": forms([stem, stem, raised] * 2, by_class("é aste ó amos asteis aron", "í iste ió imos isteis ieron")),
    }
    for tense, endings in (("if", "é ás á emos éis án"), ("ic", "ía ías ía íamos íais ían")):
        tenses[tense] = [(future or stem + vowel + "r") + ending for ending in endings.split()]
    if first_person:
        tenses["ip"][0] = first_person
        tenses["sp"] = [first_person[:-1] + ending for ending in subjunctive.split()]
    if strong_past:
        endings = "e iste o imos isteis " + ("eron" if strong_past.endswith("j") else "ieron")
        tenses["is"] = [re.sub("co$", "zo", strong_past + ending) for ending in endings.split()]
    tenses |= {tense: row.split() for tense, row in IRREGULAR_TENSES.get(infinitive, {}).items()}

    past_stem = tenses["is"][5].removesuffix("ron")
    past_stems = [past_stem] * 6
    past_stems[3] = past_stem[:-1] + {"a": "á", "e": "é"}[past_stem[-1]]
    rows = list(tenses.items())
    for endings in ("ra ras ra ramos rais ran", "se ses se semos seis sen"):
        rows.append(("si", [base + ending for base, ending in zip(past_stems, endings.split(), strict=True)]))
    table = [(form, f"vm{tense}{person}0") for tense, row in rows for form, person in zip(row, PERSONS, strict=True)]
    # The subjunctive supplies polite commands and all negative ones.
    table += [(form, f"vmm0{person}0") for form, person in zip(tenses["sp"][1:], PERSONS[1:], strict=True)]
    table += [(infinitive[:-1] + "d", "vmm02p0"), (infinitive, "vmn0000"), *EXTRA_FORMS.get(infinitive, [])]
    if infinitive != "haber":
        table.append((command or tenses["ip"][2], "vmm02s0"))
    if len(stem) > 1 and infinitive != "haber":  # voseo
        table.append((stem + by_class("ás", "és", "ís"), "vmip2s0"))
    table.append((attach(raised, by_class("ando", "iendo"), infinitive), "vmg0000"))
    participle = participle or attach(stem, by_class("ado", "ido"), infinitive)
    endings_by_tag = {"sm": "o", "sf": "a", "pm": "os", "pf": "as"}
    return table + [(participle[:-1] + ending, f"vmp00{tag}") for tag, ending in endings_by_tag.items()]


def conjugations(lemma_of: Mapping[str, str]) -> Iterator[tuple[str, Conjugation]]:
    """Conjugate each word of a form-to-lemma list that has the shape of an infinitive and the forms of a verb."""

    def support(table: Conjugation) -> set[str]:
        return {form for form, _ in table if lemma_of.get(form) == infinitive}

    for infinitive in sorted(set(lemma_of.values())):
        if not re.fullmatch("[a-zñü]*[aeií]r", infinitive):
            continue
        best = conjugate(infinitive, STEM_CHANGES[0])
        regular, most = support(best), 1
        if len(regular) < 12:
            continue
        # The list also holds regularised forms (pensan), so only the changed ones are evidence.
        for change in STEM_CHANGES[1:]:
            if change[0] in infinitive[:-2] and infinitive not in IRREGULAR_TENSES:
                table = conjugate(infinitive, change)
                if (evidence := len(support(table) - regular)) > most:
                    best, most = table, evidence
        yield infinitive, best
