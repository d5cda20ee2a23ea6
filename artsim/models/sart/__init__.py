"""Simplified ART, after Baraldi and Alpaydin."""
