"""The open documents: tabs, files, drafts and finding."""
