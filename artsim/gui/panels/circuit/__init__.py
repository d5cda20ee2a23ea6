"""The network as a circuit: F0, F1, F2, gain control and the orienting subsystem."""
