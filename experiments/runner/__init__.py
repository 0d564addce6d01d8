"""Finds the rows, runs the folds that are missing, and prints the tables."""
