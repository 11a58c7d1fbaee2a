"""Switching off what lexstore's dependencies would report to their makers."""

import os

# These libraries are native code that reads the variable once, as it starts. So the variables are
# set when lexstore is imported, and whatever the user's environment says.
SWITCHES = {
    "ORT_DISABLE_TELEMETRY": "1",  # onnxruntime
    "HF_XET_TELEMETRY_ENABLED": "0",  # hf_xet, with which huggingface_hub downloads large files
}


def switch_off_telemetry() -> None:
    os.environ.update(SWITCHES)
