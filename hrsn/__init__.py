"""Pairs: did one person write both texts?"""

from authorship.lazy import lazy_names

_MODULES = {
    "ContrastiveLoss": "hrsn.loss",
    "HalvaniVerifier": "hrsn.halvani",
    "HierarchicalEncoder": "hrsn.encoder",
    "CohortVerifier": "hrsn.cohort_verifier",
    "CosineVerifier": "hrsn.cosine_verifier",
    "Examiner": "hrsn.examiner",
    "StyleVerifier": "hrsn.style_verifier",
    "train": "hrsn.training",
    "verify": "hrsn.examiner",
    "PairVerifier": "hrsn.interface",
    "PoolingVerifier": "hrsn.pooling_verifier",
    "Pretraining": "hrsn.pretraining",
    "SiameseNetwork": "hrsn.siamese",
    "SiameseVerifier": "hrsn.siamese_verifier",
}
__all__ = sorted(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)
