"""`make report`: the docs' tables and figures, from docs/results alone."""
