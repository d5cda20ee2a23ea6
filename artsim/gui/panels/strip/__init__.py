"""The strip along the bottom: phases, narration and timeline."""
