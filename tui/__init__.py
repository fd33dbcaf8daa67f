"""The app: navigation between screens, and the terminal's lifecycle."""
