"""Build the dataset folder: fetch the sources, split, gloss, write, describe."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulse.errors import UserError
from rulse.files.atomic import atomic_folder
from rulse.glosser import Glosser
from rulse.grammar import load_grammar
from synlse_data import published
from synlse_data.configs import CONFIGS
from synlse_data.fetch import Fetcher
from synlse_data.folder import reviewed_splits
from synlse_data.glossing import add_our_gloss, main_rows
from synlse_data.keys import sentence_key
from synlse_data.manifest import MANIFEST, Manifest
from synlse_data.published import Splits
from synlse_data.rows import write_rows, write_splits
from synlse_data.sealing import copy_other_files, seal
from synlse_data.sources import CORPUS_NAMES, TATOEBA, SourceError
from synlse_data.splits import HELD_OUT, HeldOut, MainSplitter, divide_further, texts_of
from synlse_data.texts import Text, TextOptions, credited, everyday_text, open_text, tatoeba_text


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    configs: Sequence[str] = ()  # by default, all whose sources are in reach
    texts: Sequence[str] = ()  # files or Hub datasets; by default, Tatoeba
    text_options: TextOptions = field(default_factory=TextOptions)
    mirror: Path | None = None
    macarena: Path | None = None
    jobs: int | None = None

    def wants(self, config: str) -> bool:
        return not self.configs or config in self.configs


def build(folder: Path, options: BuildOptions, glosser: Glosser | None = None) -> Manifest:
    """Replace the dataset in `folder`, whole or not at all. Its reviewed splits and the user's other files stay."""
    _check(options)
    glosser = glosser or Glosser()
    with atomic_folder(folder, MANIFEST) as new:
        earlier = Manifest.read(folder) if (folder / MANIFEST).exists() else Manifest()
        reviews = reviewed_splits(folder, earlier.reviews)
        manifest = Manifest(sources=dict(earlier.sources), reviews=list(reviews))
        fetcher = Fetcher(options.mirror)
        texts = _open_texts(options, fetcher, manifest) if options.wants("main") else []
        corpora = _read_corpora(options, fetcher, manifest)
        manifest.altered = fetcher.altered
        _refuse_losing_sources(folder, earlier, manifest)
        held_out = HeldOut(texts_of([*corpora.values(), reviews], training=False))
        splitter = MainSplitter(held_out, texts_of(corpora.values(), training=True))

        if options.wants("rulse") and (rulse := corpora.get("rulse")):
            extra = [row for row in rulse["extra"] if not held_out.covers(row["text"])]
            if leaked := len(rulse["extra"]) - len(extra):
                manifest.dropped["rulse"] = {HELD_OUT: leaked}
            rulse["extra"] = extra
            add_our_gloss([row for rows in rulse.values() for row in rows], glosser, options.jobs)
        if options.wants("main"):
            write_rows(new, "main", main_rows(texts, splitter, glosser, options.jobs))
            manifest.dropped["main"] = dict(sorted(splitter.dropped.items()))
        if options.wants("main") or options.wants("rulse"):
            manifest.grammar = _describe(glosser)

        for config in filter(options.wants, corpora):
            write_splits(new, config, corpora[config])
        write_splits(new, "vallse", reviews)
        seal(new, manifest)
        if earlier.files:
            copy_other_files(folder, new, [*earlier.own_files(), *manifest.own_files()])
    return manifest


def _check(options: BuildOptions) -> None:
    if unknown := set(options.configs) - CONFIGS.keys():
        raise UserError(f"There is no config '{min(unknown)}'. Choose from: {', '.join(CONFIGS)}.")
    if options.texts and not options.wants("main"):
        raise UserError("--text is for the config main. Add --config main.")
    if options.macarena and not options.wants("vallse"):
        raise UserError("--macarena is for the config vallse. Add --config vallse.")


def _open_texts(options: BuildOptions, fetcher: Fetcher, manifest: Manifest) -> list[Text]:
    texts = [everyday_text()]
    for name in dict.fromkeys(options.texts):
        try:
            texts.append(open_text(name, options.text_options))
        except SourceError as error:
            _note_missing(name, error, "main", options, manifest)
    if not options.texts:
        try:
            texts.append(tatoeba_text(fetcher.tatoeba()))
        except SourceError as error:
            manifest.missing[TATOEBA.name] = str(error)
    texts = credited(texts, options.text_options.licences, taken=CORPUS_NAMES)
    manifest.sources |= {text.source.name: text.source for text in texts}
    return texts


def _read_corpora(options: BuildOptions, fetcher: Fetcher, manifest: Manifest) -> dict[str, Splits]:
    """The published configs. A training split of ours needs them all, built or not, to keep out what they hold out."""
    needs_all = options.wants("main") or options.wants("rulse")
    corpora: dict[str, Splits] = {}
    for corpus in [*published.CORPORA, *([published.macarena(options.macarena)] if options.macarena else [])]:
        if needs_all or options.wants(corpus.config):
            try:
                splits = corpus.read(fetcher)
            except SourceError as error:
                _note_missing(corpus.source.name, error, corpus.config, options, manifest)
                continue
            corpora.setdefault(corpus.config, {}).update(splits)
            manifest.sources[corpus.source.name] = corpus.source
    if rulse := corpora.get("rulse"):
        known = {sentence_key(row["text"]) for row in rulse["train"] + rulse["test"]}
        rulse |= divide_further(rulse.pop("further"), known)
    return corpora


def _note_missing(source: str, error: SourceError, config: str, options: BuildOptions, manifest: Manifest) -> None:
    if config in options.configs:
        raise UserError(f"Cannot build {config}. Its source {source} is out of reach: {error}") from error
    manifest.missing[source] = str(error)


def _refuse_losing_sources(folder: Path, earlier: Manifest, manifest: Manifest) -> None:
    if lost := sorted(manifest.missing.keys() & earlier.sources.keys()):
        raise UserError(
            f"{folder} holds pairs from {', '.join(lost)}, and a new build would lack them: "
            f"{manifest.missing[lost[0]].rstrip('.')}. Bring them in reach, or choose another --out."
        )


def _describe(glosser: Glosser) -> dict[str, str]:
    analyzer = type(glosser.analyzer).__name__.removesuffix("Analyzer").lower()
    rules = next((name for name in ("lse", "paper") if load_grammar(name).version == glosser.version), "custom")
    return {"rules": rules, "version": glosser.version, "analyzer": analyzer}
