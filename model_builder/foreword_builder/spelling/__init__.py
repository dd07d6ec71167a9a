"""What a corpus and a dictionary tell about spelling: the wrong words, and how they go wrong."""
