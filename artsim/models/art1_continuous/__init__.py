"""ART1 in continuous time: the shunting network from which ART1's algorithm follows."""
