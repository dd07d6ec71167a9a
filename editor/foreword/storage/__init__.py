"""Where Foreword's files go, and how they are written safely."""
