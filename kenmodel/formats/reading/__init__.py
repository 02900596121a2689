"""What readers share: lines, comments, titles, numbers, pictures, and the line of a fault."""
