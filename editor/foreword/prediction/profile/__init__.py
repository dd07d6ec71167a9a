"""What the user taught Foreword and what it learned, and how that is stored."""
