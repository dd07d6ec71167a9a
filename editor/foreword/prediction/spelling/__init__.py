"""The error model: which words are misspelt, and what they stand for."""
