"""Does a system carry over names and numbers that it has never seen?"""

import random
import re
from collections.abc import Callable, Sequence
from itertools import cycle

from synlse_model.directions import Direction, Pair, sides
from synlse_model.fitting.augment import names_in, numbers_in, with_name, with_number

# Real given names, surnames and places. Those that the training data holds are not used.
NAMES = """Aitziber Amaranta Anxo Arancha Benicio Brais Casilda Cayetana Celsa Covadonga Dámaso Edurne Eladio Eneko
    Estíbaliz Fructuoso Gaizka Garazi Genís Gumersindo Higinio Iballa Idoia Ildefonso Iraide Itziar Jacinta Jerusa Koldo
    Leocadia Llorenç Macario Maialen Mencía Meritxell Nahia Nekane Nicanor Obdulia Oihana Olalla Oriol Pancracio Queralt
    Remigio Roser Sabela Saturnino Telmo Tirso Uxía Unai Venancio Xiana Yaiza Yeray Zuriñe Abdelkader Bogdan Chiamaka
    Dmitri Fatoumata Giorgi Hamza Ioana Khadija Mamadou Nassim Oksana Rachid Svetlana Wenceslao Xiaoming Youssef Zineb
    Arrieta Bermúdez Carballo Echeverría Fontecha Goikoetxea Hinojosa Izaguirre Larrañaga Maldonado Olmedo Peñalver
    Quiroga Rebollo Sanchís Urrutia Valcárcel Zubiri Alcañiz Béjar Calatayud Écija Fuengirola Guadix Mondoñedo"""
MOST_TRIALS = 500


def copy_check(
    system: Callable[[list[str]], list[str]], pairs: Sequence[Pair], seen: Sequence[Pair], direction: Direction
) -> dict[str, dict[str, float]]:
    """Put an unseen name or number in test pairs, and count the outputs that hold it, spelt exactly."""
    known = set(re.findall(r"\w+", " ".join(pair.text for pair in seen).lower()))
    rng = random.Random(0)
    names = [name for name in NAMES.split() if name.lower() not in known]
    numbers = [str(rng.randrange(10 ** (digits - 1), 10**digits)) for digits in (2, 3, 4, 5, 6) * 200]
    numbers = [number for number in numbers if number not in known and number != "10"]  # 10 is signed DIEZ
    results = {}
    for kind, find, put, unseen in (
        ("names", names_in, with_name, names),
        ("numbers", numbers_in, with_number, numbers),
    ):
        slots = [(pair, rng.choice(found)) for pair in pairs if (found := find(pair))][:MOST_TRIALS]
        trials = [(put(pair, old, new), new) for (pair, old), new in zip(slots, cycle(unseen))]
        if trials:
            outputs = system(sides([pair for pair, _ in trials], direction)[0])
            wanted = [new.upper() if direction == "text2gloss" else new for _, new in trials]
            carried = sum(new in re.findall(r"\w+", output) for new, output in zip(wanted, outputs, strict=True))
            results[kind] = {"trials": len(trials), "carried": 100 * carried / len(trials)}
    return results
