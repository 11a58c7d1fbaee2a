"""Reading files of word vectors, a batch at a time, and storing them as a named space."""
