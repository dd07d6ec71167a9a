"""From a distribution and the typed letters to what the slots show."""
