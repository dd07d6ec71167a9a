"""Reading and saving the user's files. No Qt."""
