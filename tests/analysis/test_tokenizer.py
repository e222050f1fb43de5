import pytest
from hypothesis import given, strategies

import rulse
from fuzzing import fuzzed
from rulse.analysis.tokenizer import LONGEST_SENTENCE, split_sentences

FRAGMENTS = [
    *"no No dámelo del al Sr. EE. UU. 1,5 10:30 -5 www. http:// a@b.es ¿ ? ¡ ! . ... , « » ' _ # / - 😀".split(),
    *("<b>", "</p>", "<a href='x'>", "&nbsp;", "&#10;", "&#0;", "&ntilde;", "\x1b[0m", "ﬁ", "\u0301", "\u200d"),
    *" " * 8,
    "\n",
]


def forms(text):
    return [[token[0] for token in sentence] for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "token",
    [
        *("1,5", "-5", "10:30", "3/4/2020", "20%", "1.200,50", "2º", "3.ª", "5kg", "COVID-19", "B12"),
        *("https://ejemplo.es/a?b=1&c=2", "www.ejemplo.es", "ejemplo.com", "ana.ruiz@ejemplo.es", "@ana", "#lse"),
        *("😀", "👍🏽", "👨‍👩‍👧", "🇪🇸", "❤️", ":)", "O'Brien", "Straße", "Москва", "cafe\u0301", "wi-fi"),
        *("Sr.", "Dra.", "EE.UU.", "EE. UU.", "p.m.", "..."),
    ],
)
def test_stays_one_token(token):
    assert forms(f"mira {token} aquí") == [["mira", token, "aquí"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("¿Vienes? Sí, voy.", "¿ Vienes ? | Sí , voy ."),
        ("hola.que tal", "hola . | que tal"),
        ("Tengo 5. Tú, 3.", "Tengo 5 . | Tú , 3 ."),
        ("Mira www.ejemplo.es.", "Mira www.ejemplo.es ."),
        ("El Sr. Gil llega. Espera.", "El Sr. Gil llega . | Espera ."),
        ('Dijo: "Ven." Y fui.', 'Dijo : " Ven . " | Y fui .'),
        ("Pues... no sé", "Pues ... no sé"),
        ("¡¿Qué?! No.", "¡ ¿ Qué ? ! | No ."),
        ("Toma vitamina C. Es buena.", "Toma vitamina C . | Es buena ."),
        ("Llama a J. Gil", "Llama a J. Gil"),
        ("una línea\nque sigue\n\notra", "una línea que sigue | otra"),
        ("\ufeffde 3-5 años\u200b", "de 3-5 años"),
        ("Cuesta 5€", "Cuesta 5 €"),
        (" \t", ""),
        ('<p class="x"><b>N</b>o quiero caf&eacute;&nbsp;solo</p><p>Ven</p>', "No quiero café solo | Ven"),
        ("## _No_ vengas al \x1b[1mﬁnal\x1b[0m, Ａna", "No vengas al final , Ana"),
        ("Di <no>, R&B; <a ver> # 5 ___", "Di < no > , R&B ; < a ver > # 5 ___"),
    ],
)
def test_sentences(text, expected):
    assert " | ".join(" ".join(sentence) for sentence in forms(text)) == expected


def test_an_endless_sentence_is_cut_before_a_conjunction():
    pieces = forms("compro pan y bebo agua " * 2000)
    assert sum(map(len, pieces)) == 10_000
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert {piece[0] for piece in pieces[1:]} == {"y"}


def test_spans_point_into_the_text_with_its_markup():
    text = "<i>Más</i> caf&#233; <b>s</b>olo"
    assert [text[start:end] for _, start, end in split_sentences(text)[0]] == ["Más", "caf&#233;", "s</b>olo"]


@fuzzed
@given(strategies.lists(strategies.sampled_from(FRAGMENTS) | strategies.text(max_size=3), max_size=30).map("".join))
def test_any_text_gets_ordered_spans_and_a_gloss_of_one_line(text):
    tokens = [token for sentence in split_sentences(text) for token in sentence]
    assert all(form and 0 <= start < end <= len(text) for form, start, end in tokens)
    assert [token[1] for token in tokens] == sorted(token[1] for token in tokens)
    assert len(rulse.gloss(text).splitlines()) <= 1


@fuzzed
@given(strategies.text("aAñÉ19 .,:;?¿!-/@%'\"\n😀€"))
def test_every_visible_character_is_in_one_token(text):
    tokens = [token for sentence in split_sentences(text) for token in sentence]
    assert all(text[start:end] == form for form, start, end in tokens)
    assert "".join("".join(form for form, _, _ in tokens).split()) == "".join(text.split())
