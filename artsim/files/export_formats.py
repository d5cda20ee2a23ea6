"""The kinds of file that an export writes. This imports no Qt, so the command line starts without it."""

PICTURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}
VIDEOS = {".gif": "GIF animation", ".mp4": "MP4 video"}
SOLUTIONS = {".md": "Markdown", ".tex": "LaTeX", ".csv": "CSV"}
REPORTS = {".pdf": "PDF report", ".html": "Web page"}
HANDOUTS = {".html": "Web page", ".pdf": "PDF deck"}  # of a lesson
ENDINGS = tuple(dict.fromkeys((*PICTURES, *VIDEOS, *SOLUTIONS, *REPORTS, ".txt")))
