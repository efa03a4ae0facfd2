"""A tagger for redactfs that runs Hugging Face token classifiers on ONNX Runtime."""

import os

# ONNX Runtime reports to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
