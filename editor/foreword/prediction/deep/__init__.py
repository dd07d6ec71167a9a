"""Deep suggestions: a small language model that sharpens the n-grams' distribution."""
