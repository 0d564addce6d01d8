"""One reader per corpus, and the fetcher that puts the public ones on disk."""
