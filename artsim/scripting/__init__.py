"""What scripts call: `artsim.run` and `artsim.show`. The command line exports through here too."""
