"""Get the files of the sources: from their pinned commits, or from a local mirror."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pooch
import requests
from tqdm import tqdm

from synlse_data.sources import COMMITS, SourceError

GITHUB_URL = "https://raw.githubusercontent.com"
TATOEBA_URL = "https://downloads.tatoeba.org/exports/per_language/spa"
TATOEBA_FILE = "spa_sentences.tsv.bz2"
RETRIES = 2
TIMEOUT_SECONDS = 20

_PIN_LINES = Path(__file__).with_name("upstream.sha256").read_text(encoding="utf-8").splitlines()
PINS = {name: digest for digest, name in map(str.split, _PIN_LINES)}


class Fetcher:
    """With a mirror, it never uses the network."""

    def __init__(self, mirror: Path | None = None) -> None:
        self.mirror = mirror / "upstream" if mirror and (mirror / "upstream").is_dir() else mirror
        self.altered: list[str] = []  # mirror files that differ from their pin
        self._unreachable_hosts: set[str] = set()

    def pinned(self, repository: str, path: str) -> Path:
        name = f"{repository}/{path}"
        if self.mirror is None:
            return self._download(name, f"{GITHUB_URL}/{repository}/{COMMITS[repository]}/{path}", PINS[name])
        file = _in_mirror(self.mirror, name)
        if pooch.file_hash(str(file)) != PINS[name]:
            self.altered.append(name)
        return file

    def tatoeba(self) -> Path:
        """The export changes every week, so it has no pin."""
        if self.mirror:
            return _in_mirror(self.mirror, TATOEBA_FILE)
        return self._download(TATOEBA_FILE, f"{TATOEBA_URL}/{TATOEBA_FILE}", None)

    def _download(self, name: str, url: str, digest: str | None) -> Path:
        pooch.get_logger().setLevel("WARNING")
        cache = pooch.Pooch(
            os.environ.get("SYNLSE_CACHE") or pooch.os_cache("synlse") / "sources",
            base_url="",
            registry={name: digest},
            urls={name: url},
            retry_if_failed=RETRIES,
        )
        host = urlsplit(url).netloc
        try:
            return Path(cache.fetch(name, downloader=self._transfer))
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", "an error")
            raise SourceError(f"{host} answered {status} for {name}") from error
        except (requests.ConnectionError, requests.Timeout) as error:
            self._unreachable_hosts.add(host)
            raise SourceError(f"cannot reach {host} ({type(error).__name__})") from error
        except requests.RequestException as error:
            raise SourceError(f"the download of {name} was cut short") from error
        except ValueError as error:
            fault = "has the wrong SHA-256 digest" if digest else "is not a bzip2 file"
            raise SourceError(f"the download of {name} {fault}, and was refused") from error

    def _transfer(self, url: str, file: str, cache: Any) -> None:
        # Without a network, only the first file of a host waits through the retries.
        if (host := urlsplit(url).netloc) in self._unreachable_hosts:
            raise SourceError(f"cannot reach {host}")
        with tqdm(desc=url.rpartition("/")[2], unit="B", unit_scale=True, leave=False, disable=None, total=1) as bar:
            pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=TIMEOUT_SECONDS)(url, file, cache)
        # With no digest to check, a proxy's sign-in page would stay in the cache for good.
        if url.endswith(".bz2") and not Path(file).read_bytes().startswith(b"BZh"):
            raise ValueError(url)


def _in_mirror(mirror: Path, name: str) -> Path:
    if not (mirror / name).is_file():
        raise SourceError(f"the mirror has no {name}")
    return mirror / name
