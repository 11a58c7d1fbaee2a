"""Downloading a model's files from the Hugging Face Hub, as an anonymous user."""

from pathlib import Path


def cached_file(repository: str, revision: str, name: str) -> Path:
    """Where the hub's cache keeps the file. Looking there avoids importing its HTTP client."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = "models--" + repository.replace("/", "--")
    return Path(HF_HUB_CACHE, folder, "snapshots", revision, name)


def download_file(repository: str, revision: str, name: str) -> Path:
    """Fetch the file into the hub's cache, with no telemetry and without the user's token."""
    from huggingface_hub import constants, hf_hub_download

    # The hub reads its environment variable on import, which the user's program may have done.
    users_setting = constants.HF_HUB_DISABLE_TELEMETRY
    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        return Path(hf_hub_download(repository, name, revision=revision, token=False))
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = users_setting
