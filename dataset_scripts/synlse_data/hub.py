"""Upload a dataset, a model or a Space to the Hugging Face Hub in one commit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from rulse.errors import UserError, needs_extra

RepoType = Literal["dataset", "model", "space"]


@dataclass(frozen=True)
class Upload:
    """What was uploaded or, after a dry run, what would be. Its `str` is the report for the user."""

    repo_id: str
    repo_type: RepoType
    public: bool
    sizes: dict[str, int]
    url: str | None  # None after a dry run

    def __str__(self) -> str:
        target = f"the {'public' if self.public else 'private'} {self.repo_type} {self.repo_id}"
        content = f"{len(self.sizes)} files ({sum(self.sizes.values()) / 1e6:.1f} MB)"
        if self.url:
            return f"Uploaded {content} to {target}: {self.url}"
        listing = [f"{size:>12,}  {name}" for name, size in self.sizes.items()]
        return "\n".join([f"Dry run: would upload {content} to {target}", *listing])


def upload(
    files: Mapping[str, Path | bytes],
    repo_id: str,
    repo_type: RepoType,
    *,
    message: str,
    public: bool = False,
    dry_run: bool = False,
    replaces: Sequence[str] = (),
) -> Upload:
    """Commit `files` (path in the repository -> local file or content), creating the repository if need be.

    Remote files that match a glob in `replaces` and are not in `files` are deleted in the same commit.
    A dry run needs neither a token nor the network.
    """
    with needs_extra("data"):
        from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token

    if not is_repo_id(repo_id):
        raise UserError(f"'{repo_id}' is not a Hub repository name. Write NAMESPACE/NAME, such as my-lab/synlse.")
    sizes = {name: len(file) if isinstance(file, bytes) else file.stat().st_size for name, file in files.items()}
    if dry_run:
        return Upload(repo_id, repo_type, public, sizes, url=None)
    if get_token() is None:
        raise UserError("No Hugging Face token found. Run `hf auth login`, or set HF_TOKEN to a write token.")

    api = HfApi()
    with hub_errors(repo_id):
        sdk = "gradio" if repo_type == "space" else None
        url = api.create_repo(repo_id, repo_type=repo_type, private=not public, exist_ok=True, space_sdk=sdk)
        # An existing repository keeps its visibility, whatever create_repo was told.
        remote = api.repo_info(repo_id, repo_type=repo_type, revision="main")
        if remote.private is False and not public:
            raise UserError(
                f"{repo_id} exists and is public, so nothing was uploaded. "
                "Pass --public to publish there, or choose another name."
            )
        stale = [
            CommitOperationDelete(name)
            for name in (api.list_repo_files(repo_id, repo_type=repo_type) if replaces else ())
            if name not in files and any(fnmatchcase(name, glob) for glob in replaces)
        ]
        added = [CommitOperationAdd(name, file) for name, file in files.items()]
        api.create_commit(repo_id, [*added, *stale], commit_message=message, repo_type=repo_type)
        if public and remote.private:
            api.update_repo_settings(repo_id, repo_type=repo_type, private=False)
    return Upload(repo_id, repo_type, public, sizes, str(url))


def is_repo_id(name: str) -> bool:
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(name)
    except HFValidationError:
        return False
    return "/" in name


@contextmanager
def hub_errors(repo_id: str) -> Iterator[None]:
    """Turn the Hub client's failures inside the block into messages that name the remedy."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        # The client wraps some failures, those of large files for one, in RuntimeError or ValueError.
        cause: BaseException | None = error
        while cause is not None:
            if explanation := _explain(cause, repo_id):
                raise UserError(explanation) from error
            cause = cause.__cause__ or cause.__context__
        raise


def _explain(error: BaseException, repo_id: str) -> str | None:
    from httpx2 import TransportError
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    if isinstance(error, OfflineModeIsEnabled):
        return f"The Hub is needed for {repo_id}, but HF_HUB_OFFLINE is set. Unset it."
    if isinstance(error, TransportError):
        return f"Cannot reach the Hub for {repo_id} ({error}). Check the network, then run the same command again."
    if not isinstance(error, HfHubHTTPError):
        return None
    status = error.response.status_code
    if status == 401:
        return f"The Hub did not accept your token for {repo_id} (401). Run `hf auth login`, or renew HF_TOKEN."
    if status == 403:
        return (
            f"The Hub refused access to {repo_id} (403). Check the namespace, and that your token has the "
            "right to it: an upload needs write access."
        )
    if status == 429:
        return "The Hub is limiting your requests (429). Wait a few minutes, then run the same command again."
    if status >= 500:
        return f"The Hub had a server error ({status}). Run the same command again later."
    return f"The Hub rejected the request for {repo_id} ({status}): {error.server_message or 'no reason given'}"
