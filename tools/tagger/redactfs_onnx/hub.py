"""Downloading: the only code that uses the network. No other command imports it."""

from dataclasses import replace
from http import HTTPStatus

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError

from .errors import TaggerError, one_line
from .lock import CONFIG, DEFAULT, LOCK_NAME, Lock, built_in_pins, digest_of, read_lock, survey
from .store import REPOSITORY, home_of


def commit_with(repository: str, revision: str, name: str) -> str | None:
    """The commit that the revision stands for, or None if the hub has no such file."""
    try:
        return get_hf_file_metadata(hf_hub_url(repository, name, revision=revision)).commit_hash
    except HfHubHTTPError as error:
        if error.response.status_code == HTTPStatus.NOT_FOUND:
            return None
        raise


def fetch(wanted: Lock) -> Lock:
    """Bring the files that are missing or differ from their pins."""
    repository, folder = wanted.repository, home_of(wanted.repository)

    def has(name: str) -> bool:
        path, pinned = folder / name, wanted.sha256.get(name)
        if pinned and path.is_file() and digest_of(path) == pinned:
            return True
        if not commit_with(repository, wanted.revision, name):
            if pinned:
                raise TaggerError(f"the hub does not serve {name} of {repository}: try later or elsewhere")
            return False
        hf_hub_download(repository, name, revision=wanted.revision, local_dir=folder, force_download=True)
        if pinned and digest_of(path) != pinned:
            path.unlink()
            raise TaggerError(f"the hub's {name} does not have its pinned digest: check HF_ENDPOINT")
        return True

    return Lock(repository, wanted.revision, *survey(folder, wanted.graph, has))


def download(repository: str, revision: str | None, graph: str | None) -> Lock:
    """What is not asked for stays as it was pinned, so a second run only repairs."""
    if not REPOSITORY.fullmatch(repository):
        raise TaggerError(f"{repository} is not a repository such as owner/name; for a folder, use pin")
    is_default = repository == DEFAULT.repository
    if is_default and "q4f16" in (graph or ""):
        raise TaggerError(f"{graph} labels secrets as background on CUDA: use {DEFAULT.graph}")
    lock_path = home_of(repository) / LOCK_NAME
    known = DEFAULT if is_default else Lock(repository, "main", "", {})
    known = read_lock(lock_path) if lock_path.exists() else known
    try:
        commit = known.revision
        if revision or not known.sha256:
            revision = revision or known.revision
            commit = commit_with(repository, revision, CONFIG) or ""
        if not commit:
            raise TaggerError(f"the hub has no {CONFIG} in {repository} at {revision}: check both names")
        pins = (known.sha256 if commit == known.revision else {}) | built_in_pins(repository, commit)
        lock = fetch(replace(known, revision=commit, graph=graph or known.graph, sha256=pins))
    except TaggerError:
        raise
    except Exception as error:
        # Those of the HTTP client, which changes between versions, have no narrower base.
        advice = "check the name, the network and, for a private model, HF_TOKEN"
        raise TaggerError(f"cannot download {repository}; {advice}: {one_line(error)}") from None
    lock.write(lock_path)
    return lock
