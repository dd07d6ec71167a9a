"""The main window, its commands, and the start and end of the program."""
