"""From placements to an enriched wordnet: review sheets, accepting and undoing."""
