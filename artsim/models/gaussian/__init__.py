"""The models whose categories are Gaussians."""
