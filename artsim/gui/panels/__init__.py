"""The parts of the screen. Each draws the session's frame."""
