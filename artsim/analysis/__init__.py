"""The vigilance debugger: what every vigilance would do, and why each input went where it did."""
