"""What both games need and neither owns: errors, decoding, JSON fields, links, statistics."""
