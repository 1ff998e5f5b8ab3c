"""A researcher's own citation network: fitting it, and the files that come out."""
