"""A visual simulator of Adaptive Resonance Theory."""
