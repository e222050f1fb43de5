"""Results as HTML. Each holds both languages, and the style sheet shows one, so switching loses nothing."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulse.errors import UserError
from rulse.grammar.notation import DOUBTS, PUNCTUATION
from synlse_demo import layout, limits
from synlse_demo.fingerspelling import fingerspell
from synlse_demo.wording import LANGUAGES, WORDING, Refusal, say

P = ParamSpec("P")


def both(key: str, /, **values: object) -> Markup:
    span = Markup('<span lang="{0}" class="only-{0}">{1}</span>')
    return Markup().join(span.format(language, say(key, language, **values)) for language in LANGUAGES)


def named(group: str, name: str, english: str | None = None) -> str:
    """The wording for a name that comes from data, such as a mark, which we may not know."""
    key = f"{group}_{name}"
    return both(key, english=english) if key in WORDING else english or name


def explained(error: UserError) -> Markup:
    return both(error.key, **error.values) if isinstance(error, Refusal) else both("refused", why=str(error))


_environment = Environment(
    loader=PackageLoader("synlse_demo"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(
    t=both,
    named=named,
    explained=explained,
    layout=layout,
    limits=limits,
    fingerspell=fingerspell,
    DOUBTS=DOUBTS,
    PUNCTUATION=PUNCTUATION,
)


def render(template: str, /, **values: object) -> str:
    return _environment.get_template(f"{template}.html.jinja").render(values)


def render_error(error: UserError) -> str:
    return render("error", error=error)


def showing_errors(view: Callable[P, str]) -> Callable[P, str]:
    """Put the reason for a refusal where the result would be."""

    @wraps(view)
    def shown(*args: P.args, **kwargs: P.kwargs) -> str:
        try:
            return view(*args, **kwargs)
        except UserError as error:
            return render_error(error)

    return shown
