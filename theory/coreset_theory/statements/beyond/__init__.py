"""Results beyond the two papers: the dimension-free bound, composition and tight constants."""
