import pytest

from rulse import Glosser


@pytest.fixture(scope="session")
def glosser():
    return Glosser()


@pytest.fixture(scope="session")
def texts():
    return [
        sentence.format(number)
        for number in range(2, 12)
        for sentence in ("Mi hija tiene {} años.", "-¿Vienes a las {}, Ana?", 'Dijo "no" {} veces; luego se fue.')
    ]


@pytest.fixture(scope="session")
def pairs(glosser, texts):
    return [{"text": text, "gloss": glosser.gloss(text)} for text in texts]
