"""Reading wordnets (WNDB, WN-LMF) and their corpus counts."""
