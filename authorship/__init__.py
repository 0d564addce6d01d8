"""What pair and stream methods share: corpora, tokens, vectors, folds and measures."""

__version__ = "0.1.0"
