"""How a fold of each table is split, trained and scored."""
