"""The search loop, network state and scaling. Nothing here knows a model by name."""
