"""What keys do: keyboard layouts, and the spaces and marks around a pick. No model."""
