"""Streams: where does this author write?"""

from authorship.lazy import lazy_names

_MODULES = {
    "AlwaysYes": "esn.baselines",
    "DeepReservoirDetector": "esn.deep_detector",
    "EchoStateNetwork": "esn.network",
    "Locator": "esn.locator",
    "StyleDetector": "esn.style_detector",
    "train": "esn.training",
    "Passage": "authorship.streams",
    "RecurrentDetector": "esn.recurrent_detector",
    "ReservoirDetector": "esn.reservoir_detector",
    "StreamDetector": "esn.interface",
    "TrigramInput": "esn.inputs",
    "TrigramSVR": "esn.baselines",
    "WordInput": "esn.inputs",
}
__all__ = sorted(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
