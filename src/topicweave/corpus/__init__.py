"""Files in, one `Corpus` type out."""
