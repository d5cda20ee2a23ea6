"""The Neurons view: one painter for every model's diagram."""
