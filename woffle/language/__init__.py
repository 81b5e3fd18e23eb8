"""What woffle knows of words: their forms, plurals, spellings and kinds."""
