"""The tabs under the circuit, and the vigilance map."""
