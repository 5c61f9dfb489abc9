"""What people touch. No game logic lives here."""
