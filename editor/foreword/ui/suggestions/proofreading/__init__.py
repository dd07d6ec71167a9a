"""Shows what proofreading finds, and lets the writer act on it."""
