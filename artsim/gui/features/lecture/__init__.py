"""Teaching: the lecture screen, questions and lessons."""
