"""What a user does with the panels: open and save, lecture, export, and the lessons' demos."""
