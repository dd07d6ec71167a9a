"""What differs between operating systems, outside Qt."""
