"""Models and fingerprints for the languages that have only a list of words."""
