"""Questions about the tables, each a make target that writes CSVs."""
