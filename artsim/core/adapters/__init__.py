"""Adapters turn a model's equations into kernels, so that a model needs no code for layout or speed."""
