"""The sheet that an interpreter fills in: writing it, and reading it back."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from rulse.errors import UserError
from rulse.files.streams import open_output
from rulse.files.tables import read_table
from synlse_data.keys import sentence_key
from synlse_data.rows import Row, text_id

Verdict = Literal["accepted", "corrected", "rejected", "discarded", "unreviewed"]

_WIDTHS = {"frase": 55, "glosa": 55, "veredicto": 14, "corrección": 55, "nota": 40}
# The sheet carries all that an import needs, so it still reads after the dataset or the grammar has changed.
_HIDDEN = ("id", "origen", "glosa propuesta", "reglas")
_RULE_SEPARATOR = " | "
_ATTACHED_MARK = re.compile(r"(?<=\w)[?!,.](?!\S)")
_CHOICES = ("correcta", "incorrecta", "descartar")
_ANSWERS = {
    **dict.fromkeys(["correcta", "correcto", "aceptada", "aceptado", "aceptar", "valida", "bien", "si", "ok"], "right"),
    **dict.fromkeys(["incorrecta", "incorrecto", "corregida", "corregido", "corregir", "mal", "no"], "wrong"),
    **dict.fromkeys(["descartar", "descartada", "descartado"], "discard"),
}
_INSTRUCTIONS = (
    "Revisión de glosas de lengua de signos española (LSE)",
    "Las glosas de la hoja «Revisión» las ha generado un programa. En cada fila, elija un veredicto:",
    "correcta: la glosa dice lo mismo que la frase y es aceptable en LSE.",
    "incorrecta: no lo es. Escriba la glosa completa en la columna «corrección».",
    "descartar: la frase está mal escrita o no se puede glosar.",
    "Deje en blanco las filas que no revise: no contarán como revisadas. No cambie la columna «frase».",
    "La columna «nota» es libre. Las notas se guardan en el corpus y pueden publicarse con él.",
    "Notación: signos en mayúsculas; -PL, plural; -NP, nombre propio; el guion une las palabras de un solo signo "
    "(POR-FAVOR). «?» cierra una pregunta de sí o no; «!», una orden; «,» separa cláusulas y «.», oraciones.",
)


@dataclass(frozen=True)
class Judgement:
    text: str
    proposed: str
    gloss: str  # the correction, if there is one
    verdict: Verdict
    note: str
    source: str
    rules: tuple[str, ...]


def write_sheet(path: Path, rows: Iterable[Row]) -> None:
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Revisión"
    lines = [[*_WIDTHS, *_HIDDEN], *map(_cells, rows)]
    for line in lines:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub("", text) or None for text in line])
    for cells in sheet.iter_rows():
        for index, cell in enumerate(cells):
            if cell.value is not None:
                cell.data_type = "s"  # never a formula
            cell.number_format = "@"
            cell.alignment = Alignment(wrap_text=index < len(_WIDTHS), vertical="top")
    for number, name in enumerate(lines[0], 1):
        sheet.cell(1, number).font = Font(bold=True)
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = _WIDTHS.get(name, 20)
        column.hidden = name in _HIDDEN
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions  # so that sorting takes the hidden columns along
    choices = DataValidation(type="list", formula1=f'"{",".join(_CHOICES)}"', allow_blank=True)
    choices.add(f"C2:C{len(lines)}")
    sheet.add_data_validation(choices)

    instructions = workbook.create_sheet("Instrucciones")
    instructions.column_dimensions["A"].width = 120
    for number, paragraph in enumerate(_INSTRUCTIONS, 1):
        instructions.cell(number, 1, paragraph).alignment = Alignment(wrap_text=True)
    with open_output(path) as stream:
        workbook.save(stream)


def _cells(row: Row) -> Sequence[str]:
    rules = _RULE_SEPARATOR.join(row["rules"])
    text = " ".join(ILLEGAL_CHARACTERS_RE.sub("", row["text"]).split())
    return text, row["gloss"], "", "", "", text_id(text), row["source"], row["gloss"], rules


def read_sheet(path: Path) -> list[Judgement]:
    """Every row of a filled sheet. All faulty rows are reported together."""
    judgements: dict[str, Judgement] = {}
    faults = []
    required = ["frase", "glosa", "veredicto", "corrección"]
    for number, row in read_table(path, required, aliases={"nota": ["notas"]}):
        try:
            judgement = _judge(row)
        except UserError as fault:
            faults.append(f"row {number}: {fault}")
            continue
        if judgement.text and judgements.setdefault(judgement.text, judgement) != judgement:
            faults.append(f"row {number}: its sentence is also in an earlier row, with another answer. Keep one.")
    if faults:
        more = [f"and {len(faults) - 20} more"] if len(faults) > 20 else []
        raise UserError("\n  ".join([f"Nothing was imported. Mend these rows of {path}:", *faults[:20], *more]))
    return list(judgements.values())


def _judge(row: dict[str, str]) -> Judgement:
    text = " ".join(row["frase"].split())
    shown = _tidy_gloss(row["glosa"])
    proposed = _tidy_gloss(row.get("glosa propuesta", "")) or shown
    # Some reviewers correct the gloss where it stands.
    gloss = _tidy_gloss(row["corrección"]) or shown or proposed
    verdict = _verdict(row["veredicto"].strip(), changed=gloss != proposed)
    if verdict in ("accepted", "corrected"):
        if not text or not sentence_key(gloss):
            raise UserError("a reviewed row needs both a sentence and a gloss.")
        if row.get("id") and row["id"].strip() != text_id(text):
            raise UserError("the sentence was edited, or sorted apart from its row. Restore it, or choose 'descartar'.")
    rules = tuple(filter(None, row.get("reglas", "").split(_RULE_SEPARATOR)))
    return Judgement(text, proposed, gloss, verdict, row.get("nota", "").strip(), row.get("origen") or "review", rules)


def _verdict(typed: str, changed: bool) -> Verdict:
    answer = _ANSWERS.get(sentence_key(typed))
    if typed and answer is None:
        raise UserError(f"{typed[:40]!r} is not a verdict. Write {', '.join(_CHOICES)}, or nothing.")
    if answer == "discard":
        return "discarded"
    if answer == "right" and changed:
        raise UserError("it is marked as right, but its gloss was changed. Mark it 'incorrecta', or undo the change.")
    if changed:
        return "corrected"
    return "accepted" if answer == "right" else "rejected" if answer == "wrong" else "unreviewed"


def _tidy_gloss(typed: str) -> str:
    """In upper case, with each of the tokens ? ! , . apart from the sign before it."""
    return " ".join(_ATTACHED_MARK.sub(r" \g<0>", typed.upper()).split())
