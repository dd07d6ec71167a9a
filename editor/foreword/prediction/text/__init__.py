"""Text as tokens, the caret's place in it, and each language's rules. No model."""
