"""The panels as the window lays them out."""
