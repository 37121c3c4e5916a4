"""What both games need and neither owns: errors, text, the codec, undo, links, markup and statistics."""
